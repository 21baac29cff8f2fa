// The forms that open over the table. Their markup is that of the plain pages' own forms.
/** @import {Game, Stopped, Unstamped} from "../../scoring/types.js" */
/** @import {View} from "../state/types.js" */
/** @typedef {Record<string, string>} Entered */
import { $, all, set } from "../../lib/dom.js";
import { sideNames } from "../../scoring/game.js";
import * as incidents from "../../scoring/incidents.js";
import { openHands, PLAY_ON, stopOffer } from "../../words/rulings.js";

/** Repeats a radio group's one blank choice for each of these.
 * @param {Element} blank @param {(string | number)[][]} choices */
export function offer(blank, choices) {
  const labels = choices.map(([value, text]) => {
    const label = /** @type {Element} */ (blank.cloneNode(true));
    set($("input", label), null, { value, id: null, required: "" });
    set($("span", label), `${text}`);
    return label;
  });
  blank.replaceWith(...labels);
}

/** @param {HTMLFormElement} form @param {View} view */
function fitRuling(form, { card, game }) {
  offer($("label:has([name=side])", form), [...sideNames(game).entries()]);
  const hands = $("[name=hand]", form);
  hands.replaceChildren(...openHands(card).map(([n, label]) => new Option(`${label}`, `${n}`)));
  hands.value = incidents.usualHand(card);
}

/** @type {Record<string, (form: HTMLFormElement, view: View) => void>} */
const FITTINGS = {
  adjustment: fitRuling,
  renege(form, view) {
    fitRuling(form, view);
    // An automatic set hides the box, and a fault that nobody can see would stop the form.
    form.onchange = () => set(form.tricks, null, { disabled: form.penalty.value === "set" });
  },
  stop(form, { ledger, game, card }) {
    const [intro, choices] = stopOffer(card, incidents.ifStopped(ledger.facts));
    set($(".intro", form), intro);
    offer($("label:has([name=choice])", form), choices);
    $("[name=choice]", form).checked = true;
    if (!game.stopped) return;
    for (const [i, part] of all("h2, .primary", form).entries()) set(part, PLAY_ON[i]);
  },
};

/** @param {string} name @param {HTMLFormElement} form @param {View} view */
export function fitPanel(name, form, view) {
  FITTINGS[name]?.(form, view);
  if (view.game.rules.trick_word !== "books") return;
  for (const each of all(".intro, .field > label", form)) {
    each.textContent = each.textContent.replaceAll("trick", "book").replace("Trick", "Book");
  }
}

/** The command that each form makes. @type {Record<string, (game: Game, entered: Entered, now: number) => Unstamped>} */
export const COMMANDS = {
  renege: (game, { hand, side, tricks, penalty }) =>
    incidents.renege(game, +hand, +side, +tricks, penalty === "set"),
  adjustment(game, { hand, side, points, note, "points-sign": sign }) {
    const typed = +points.replace("−", "-");
    return incidents.adjustment(game, +hand, +side, sign === "-" ? -Math.abs(typed) : typed, note);
  },
  misdeal: (game, { choice }) => incidents.misdeal(game, choice === "pass"),
  stop: (game, { choice }) =>
    incidents.stop(game, choice === "on" ? null : /** @type {Stopped} */ (choice)),
  last: (game, { choice }) => incidents.lastHand(game, choice === "last"),
  clock: (game, { minutes }, now) => incidents.clock(game, +minutes, now),
};
