// What has been typed and not yet saved. It outlasts a reload, and other people's moves.
import { all, part } from "./live.js";
import { ofThisTab } from "./storage.js";

const page = part("page");
const fieldsOf = (form) => all("input, textarea", form);
let place = { view: "", title: "", about: "" };

// A draft belongs to its form's id or else to the thing that its page is about, by id or by title.
function keyOf(form, field, { view, title, about } = place) {
  const owner = form.dataset.id || [view, about || title, form.dataset.key];
  return JSON.stringify([location.hash.slice(-6), owner, fieldsOf(form).indexOf(field)]);
}

const draftTexts = () =>
  all("textarea", page).map((field) => ofThisTab.getItem(keyOf(field.form, field))).filter(Boolean);

// Runs a change of page. Whatever was typed on the old one and is not on the new one is named.
export function warningOfLostDrafts(change) {
  const before = draftTexts();
  change();
  const shown = all("textarea", page).map((field) => field.value);
  const lost = before.filter((text) => !shown.includes(text));
  if (lost.length) part("unsaved-text").textContent = lost.join(" · ");
  const isBack = shown.includes(part("unsaved-text").textContent);
  part("unsaved").hidden = !lost.length && (part("unsaved").hidden || isBack);
}

part("dismiss-unsaved").addEventListener("click", () => (part("unsaved").hidden = true));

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
  const { view, title, about } = page.firstElementChild?.dataset ?? {};
  place = { view, title, about };
  const isSame = stayed && about === before.about;
  for (const form of all("form", page)) {
    for (const field of fieldsOf(form)) {
      const stored = keyOf(form, field, isSame ? before : place);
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
