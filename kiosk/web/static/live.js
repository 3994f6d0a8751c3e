// Keeps a page connected to the kiosk. EventSource would do, if it could send a header.

const SILENCE_MS = 25000;
const RETRY_MS = 1500;
const shown = new Map();

export const part = (id) => document.getElementById(id);

// Says whether the part changed. One that has not keeps its focus, and what was typed in it.
export function show(id, html) {
  if (shown.get(id) === html) return false;
  shown.set(id, html);
  part(id).innerHTML = html;
  return true;
}

export function speak(text) {
  if (text && part("spoken").textContent !== text) part("spoken").textContent = text;
}

export function showBoard(html) {
  if (show("board", html)) speak(part("board").querySelector(".lately li")?.textContent);
}

function setConnected(connected) {
  part("connection").textContent = connected ? "" : "Looking for the kiosk…";
  document.body.classList.toggle("offline", !connected);
}

async function read(response, onMessage, onSignOfLife) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    onSignOfLife();
    const events = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unread = events.pop();
    const latest = events.findLast((event) => event.startsWith("data: "));
    if (latest) onMessage(JSON.parse(latest.slice("data: ".length)));
  }
}

export async function follow(url, headers, onMessage, onRefused = () => {}) {
  let attempt, silence, retryNow;
  const restart = () => {
    attempt.abort();
    retryNow?.();
  };
  const keepAlive = () => {
    clearTimeout(silence);
    silence = setTimeout(restart, SILENCE_MS);
  };
  // A phone that has slept may hold a dead connection, and not know it.
  document.addEventListener("visibilitychange", () => document.hidden || restart());
  addEventListener("online", restart);
  for (;;) {
    attempt = new AbortController();
    keepAlive();
    let pause = RETRY_MS;
    try {
      const response = await fetch(url, { headers, signal: attempt.signal });
      setConnected(response.ok || response.status === 401);
      if (response.ok) await read(response, onMessage, keepAlive);
      if (response.status === 401) {
        onRefused();
        pause = 4 * RETRY_MS; // its campaign may be opened again
      }
      if (response.ok) pause = 200;
    } catch {
      setConnected(false);
      if (attempt.signal.aborted) pause = 0;
    }
    await new Promise((resolve) => setTimeout((retryNow = resolve), pause));
  }
}
