// The hand as tappable dice. The kiosk sends what each die or pair offers, and a tap shows that.
import { all, part } from "./live.js";

const page = part("page");
const inOrder = (key) => key.split(" ").sort().join(" ");
const most = () => Math.max(...all("[data-dice]", page).map((pick) => pick.dataset.dice.split(" ").length));
let hand, tapped = [];

export function showHand() {
  const now = page.querySelector("[data-hand]")?.dataset.hand;
  if (now !== hand) [hand, tapped] = [now, []];
  const dice = all("[data-die]", page);
  dice.forEach((die, at) => die.setAttribute("aria-pressed", tapped.includes(at)));
  const key = inOrder(tapped.map((at) => dice[at].dataset.die).join(" "));
  const picks = all("[data-dice]", page);
  for (const pick of picks) pick.hidden = inOrder(pick.dataset.dice) !== key;
  const found = picks.some((pick) => !pick.hidden);
  for (const hint of all("[data-with]", page)) {
    const shown = tapped.length === 1 && (found || most() > 1) ? "one" : tapped.length && !found ? "none" : "";
    hint.hidden = hint.dataset.with !== shown;
  }
  page.classList.toggle("picking", tapped.length > 0);
}

page.addEventListener("click", ({ target }) => {
  const at = all("[data-die]", page).indexOf(target.closest("[data-die]"));
  if (at < 0) return;
  tapped = tapped.includes(at) ? tapped.filter((each) => each !== at) : [...tapped, at].slice(-most());
  showHand();
});
