// A seat's phone. It knows no rule: it shows what the kiosk sends, and reports each tap.
import { follow, part, show, showBoard, speak } from "./live.js";

const SETTLING_MS = 300;
const NOTICE_MS = 8000;
// What follows the # is never sent in a URL, so no log can hold it.
const headers = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };
const page = part("page");
let edition = "", kiosksNotice = "", tapping = false, settling, noticeEnds;

function notify(text) {
  part("notice").textContent = text;
  clearTimeout(noticeEnds);
  noticeEnds = setTimeout(() => (part("notice").textContent = ""), NOTICE_MS);
}

async function ask(url, body) {
  try {
    const response = await fetch(url, { headers, body, method: body ? "POST" : "GET" });
    if (response.ok) return response;
    notify(await response.text());
  } catch {
    notify("The kiosk did not answer. Check the page before you try again.");
  }
}

async function tap(target, text = "") {
  if (tapping) return;
  tapping = true;
  await ask("/tap", JSON.stringify({ edition, target, text }));
  tapping = false;
}

const viewName = () => page.firstElementChild?.dataset.view;

function showPage(html) {
  const before = viewName();
  const hadFocus = page.contains(document.activeElement) || document.activeElement === document.body;
  const focused = page.querySelector(":focus")?.dataset.target;
  if (!show("page", html)) return;
  const same = viewName() === before;
  const heading = page.querySelector("h2");
  const field = page.querySelector("textarea");
  const again = same && page.querySelector(`button[data-target="${focused}"]`);
  if (hadFocus || !same) (field || again || heading).focus({ preventScroll: true });
  field?.select();
  if (!same) scrollTo(0, 0);
  if (again && page.querySelector("output")) speak(page.querySelector("output").textContent);
  // A finger on its way to the last page must not land on this one.
  if (!(same && page.querySelector(".stepper"))) {
    page.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => page.classList.remove("settling"), SETTLING_MS);
  }
}

function onMessage(message) {
  edition = message.edition;
  part("no-seat").hidden = true;
  part("files").hidden = !message.director;
  if (show("header", message.header)) {
    document.title = `${part("header").querySelector("h1").textContent} · Dicecup`;
  }
  showPage(message.page);
  showBoard(message.board);
  if (message.notice !== kiosksNotice) notify((kiosksNotice = message.notice));
}

function onRefused() {
  for (const id of ["header", "page", "board"]) show(id, "");
  part("files").hidden = true;
  part("no-seat").hidden = false;
}

async function download(query) {
  const response = await ask(`/campaign${query}`);
  if (!response) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = query ? "campaign-secrets.json" : "campaign.json";
  link.click();
}

document.addEventListener("click", (event) => {
  const data = event.target.closest("[data-target], [data-download]")?.dataset;
  if (data?.target) tap(/^\d+$/.test(data.target) ? Number(data.target) : data.target);
  else if (data) download(data.download);
});

page.addEventListener("submit", (event) => {
  event.preventDefault();
  tap("entry", event.target.elements.text.value);
});

page.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  else if (event.key === "Enter" && event.target.matches("textarea") && !event.isComposing) {
    event.preventDefault();
    tap("entry", event.target.value);
  }
});

part("files").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const response = file && (await ask(`/campaign?name=${encodeURIComponent(file.name)}`, file));
  if (response) notify(await response.text());
  target.value = "";
});

addEventListener("hashchange", () => location.reload());
follow("/events", headers, onMessage, onRefused);
