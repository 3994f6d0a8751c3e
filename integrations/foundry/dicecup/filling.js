// Gives real dice to Foundry's pending roll, which puts each in its first empty slot of that kind.

/** @typedef {import("./feed.js").FeedDie} FeedDie */

export const METHOD = "dicecup";
const COLOURS = ["white", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown"];

/** @param {string} text */
function coloursIn(text) {
  return text.toLowerCase().split(/\W+/).filter((word) => COLOURS.includes(word));
}

/**
 * Each slot of this kind in the roll that Foundry would fill, with the colour that its flavour names.
 * @param {string} denomination
 */
function slotsFor(denomination) {
  const query = `label[data-denomination="${denomination}"][data-method="${METHOD}"] > input`;
  for (const resolver of Roll.RESOLVERS.values()) {
    const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (resolver.element?.querySelectorAll(query) ?? []);
    const slots = [...inputs].map((input) => ({
      isEmpty: !input.disabled && input.value === "",
      colour: coloursIn(resolver.fulfillable.get(input.name)?.term.flavor ?? "")[0],
    }));
    if (slots.some((slot) => slot.isEmpty)) return slots;
  }
  return [];
}

/**
 * Which of these dice of one kind belongs in the next slot, or -1. A die of unknown colour fills
 * no slot of a roll in which colour decides.
 * @param {FeedDie[]} dice
 * @param {string} denomination
 */
function nextFor(dice, denomination) {
  const slots = slotsFor(denomination);
  const named = slots.map((slot) => slot.colour);
  if (new Set(named).size < 2) return 0;
  const wanted = slots.find((slot) => slot.isEmpty)?.colour;
  return dice.findIndex(({ colour }) => (wanted ? colour === wanted : colour && !named.includes(colour)));
}

/**
 * Dropped dice are given too, since Foundry applies its own formula.
 * @param {FeedDie[]} dice In an order that ignores their values.
 * @param {string} firstColours Dice of these colours go first, in this order.
 * @returns {boolean} Whether Foundry took any.
 */
export function fill(dice, firstColours) {
  const order = coloursIn(firstColours);
  /** @param {FeedDie} die */
  const rank = ({ colour }) => (colour && order.includes(colour) ? order.indexOf(colour) : order.length);
  let tookAny = false;
  for (const kind of new Set(dice.map((die) => die.kind).filter((each) => each !== "tens"))) {
    const denomination = kind === "fate" ? "f" : kind;
    const left = dice.filter((die) => die.kind === kind).sort((a, b) => rank(a) - rank(b));
    if (order.length && left.length > 1 && left.some((die) => !die.colour)) continue;
    for (let at; left.length && (at = nextFor(left, denomination)) >= 0; ) {
      if (!Roll.registerResult(METHOD, denomination, left.splice(at, 1)[0].value)) break;
      tookAny = true;
    }
  }
  return tookAny;
}
