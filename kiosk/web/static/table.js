import { follow, part, showBoard } from "./live.js";

// A TV cannot be scrolled, so a full table is drawn smaller.
function fit() {
  for (let percent = 100; percent >= 45; percent -= 5) {
    part("board").style.fontSize = `${percent}%`;
    if (part("board").querySelector(".now").getBoundingClientRect().bottom <= innerHeight) return;
  }
}

addEventListener("resize", fit);
document.fonts.ready.then(fit);
follow("/table/events", {}, (message) => {
  showBoard(message.board);
  fit();
});
