// The chronicle, and the Director's campaign files. What came of the last one stays on the page.
import { ask, notify, part } from "./live.js";

const MOST_BYTES = 200e6;

function report({ text, refusal }) {
  part("file-result").textContent = refusal ?? text;
  part("file-result").className = refusal ? "error" : "prompt";
}

function save(text, type, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  return `Downloaded as ${name}`;
}

export function offerFiles(headers, campaignName) {
  const name = () => campaignName().slice(0, 60);
  part("chronicle").querySelector("button").addEventListener("click", async () => {
    const { text, refusal } = await ask("/chronicle", { headers, seconds: 900 });
    notify(refusal ?? save(text, "text/markdown", `${name()}.md`));
  });
  part("files").addEventListener("click", async ({ target }) => {
    const query = target.dataset.download;
    if (query === undefined) return;
    const answer = await ask(`/campaign${query}`, { headers, seconds: 900 });
    if (answer.refusal) return report(answer);
    const audience = query ? "with secrets" : "for players";
    report({ text: save(answer.text, "application/json", `${name()} (${audience}).json`) });
  });

  part("upload").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    report({ text: `Uploading ${file.name}…` });
    const url = `/campaign?name=${encodeURIComponent(file.name)}`;
    const tooLarge = { refusal: "That is too large: the most is 200,000 kB." };
    report(file.size > MOST_BYTES ? tooLarge : await ask(url, { headers, body: file, seconds: 900 }));
    target.value = "";
  });
}
