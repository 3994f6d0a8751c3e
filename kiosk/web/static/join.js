// Where a newcomer lands: one tap takes a free seat.
import { ask, follow, notify, part, show } from "./live.js";
import { ofThisPhone } from "./storage.js";

let asking = false, warnedOf = "";

async function claim(seat) {
  if (asking) return;
  if (!part("return").hidden && warnedOf !== JSON.stringify(seat)) {
    warnedOf = JSON.stringify(seat);
    return notify("This phone has a seat already. Tap again to take another, or go back to yours.");
  }
  asking = true;
  const { text, refusal } = await ask("/join", { body: JSON.stringify(seat) });
  if (refusal) {
    asking = false;
    return notify(refusal);
  }
  const { token } = JSON.parse(text);
  ofThisPhone.setItem("token", token);
  location.replace(`/#${token}`);
}

async function offerTheWayBack(token) {
  const { refusal } = await ask("/seat", { headers: { Authorization: `Bearer ${token}` } });
  part("return").href = `/#${token}`;
  part("return").hidden = Boolean(refusal);
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-seat]:enabled")?.dataset;
  if (data) claim({ seat: Number(data.seat), name: data.name });
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { character, way } = event.target.elements;
  claim({ name: character.value, way: way.value });
});

if (ofThisPhone.getItem("token")) offerTheWayBack(ofThisPhone.getItem("token"));
follow("/join/events", {}, (message) => show("seats", message.seats));
