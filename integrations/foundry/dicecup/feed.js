// Follows a kiosk's feed of rolls. It knows nothing of Foundry.

/**
 * @typedef {{kind: string, sides: number, value: number, counts: boolean, role: string | null, colour?: string | null}} FeedDie
 * @typedef {object} FeedRoll
 * @property {number} id
 * @property {string} who
 * @property {FeedDie[]} dice
 * @property {number} total
 * @property {boolean} corrects
 * @property {number | null} [replaces]
 * @property {string} text
 *
 * @typedef {object} Listener
 * @property {(roll: FeedRoll, isLate: boolean) => Promise<void>} onRoll A late roll was made while
 *   the connection was down.
 * @property {(state: "connected" | "lost" | "refused") => void} onState
 */

const RETRY_MS = 1000;
const SILENCE_MS = 25_000; // the kiosk sends something every ten seconds

/**
 * Gives each event of a stream as its fields, and calls `onData` whenever anything arrives.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {() => void} onData
 */
async function* eventsIn(body, onData) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    onData();
    const events = (unfinished + part.value).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const event of events) {
      yield { id: /^id: (.*)/m.exec(event)?.[1], data: /^data: (.*)/m.exec(event)?.[1] };
    }
  }
}

/**
 * Runs until it is stopped or the token is refused. After a break it resumes where it left off.
 * @param {string} address
 * @param {string} token
 * @param {Listener} listener
 * @param {AbortSignal} stopped
 */
export async function follow(address, token, listener, stopped) {
  let lastId = "";
  while (!stopped.aborted) {
    const silence = new AbortController();
    let timer = 0;
    const awaitData = () => {
      window.clearTimeout(timer);
      timer = window.setTimeout(() => silence.abort(), SILENCE_MS);
    };
    try {
      awaitData();
      const query = new URLSearchParams({ token, after: lastId });
      const signal = AbortSignal.any([stopped, silence.signal]);
      const answer = await fetch(`${address}/api/rolls?${query}`, { signal });
      if (answer.status === 401) return listener.onState("refused");
      if (answer.ok && answer.body) {
        listener.onState("connected");
        const latestId = Number(answer.headers.get("Dicecup-Latest-Id"));
        for await (const { id, data } of eventsIn(answer.body, awaitData)) {
          lastId = id ?? lastId;
          if (data) await listener.onRoll(JSON.parse(data), Number(id) <= latestId);
        }
      }
    } catch (error) {
      console.debug("Dicecup: the feed broke off.", error);
    } finally {
      window.clearTimeout(timer);
      silence.abort();
    }
    if (!stopped.aborted) listener.onState("lost");
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
