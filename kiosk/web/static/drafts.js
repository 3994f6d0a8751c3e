// What has been typed and not yet saved. It outlasts a reload, and other people's moves.
import { all, part } from "./live.js";
import { ofThisTab } from "./storage.js";

const page = part("page");
const fieldsOf = (form) => all("input, textarea", form);
let place = { view: "", title: "" };

const keyOf = (form, field, { view, title } = place) =>
  JSON.stringify([location.hash.slice(-6), view, title, form.dataset.key, fieldsOf(form).indexOf(field)]);

export const typedIn = (form) => fieldsOf(form).map((field) => field.value);

function markIfChanged(form) {
  const changed = fieldsOf(form).some((field) => field.value !== field.defaultValue);
  form.classList.toggle("changed", changed);
  if (changed && form.closest("details")) form.closest("details").open = true;
}

function remember(field) {
  if (field.value === field.defaultValue) ofThisTab.removeItem(keyOf(field.form, field));
  else ofThisTab.setItem(keyOf(field.form, field), field.value);
  markIfChanged(field.form);
}

// `stayed` says that this is the same page as before, even if it has been renamed.
export function restoreDrafts(stayed) {
  const before = place;
  const { view, title } = page.firstElementChild?.dataset ?? {};
  place = { view, title };
  for (const form of all("form", page)) {
    for (const field of fieldsOf(form)) {
      const stored = keyOf(form, field, stayed ? before : place);
      const value = ofThisTab.getItem(stored) ?? field.defaultValue;
      if (field.value !== value) field.value = value;
      ofThisTab.removeItem(stored);
      remember(field);
    }
  }
}

// The drafts go as the form is sent, since the page may move on before the answer comes.
// Gives a function that puts them back, should it be refused.
export function takeDrafts(form) {
  const drafts = fieldsOf(form).map((field) => [keyOf(form, field), field.value]);
  for (const [key] of drafts) ofThisTab.removeItem(key);
  return () => {
    for (const [key, value] of drafts) ofThisTab.setItem(key, value);
    restoreDrafts(true);
  };
}

page.addEventListener("input", ({ target }) => remember(target));

page.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (step) {
    const field = step.parentElement.querySelector("input");
    field.value = Number(field.value) + Number(step.dataset.step);
    remember(field);
  }
  const opening = target.closest("details:not([open]) > summary");
  if (opening) setTimeout(() => opening.parentElement.querySelector("textarea").focus());
});
