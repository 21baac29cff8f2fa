// The forms that open over the table. Their markup is that of the plain pages' own forms.
/** @import {Entry} from "../../scoring/types.js" */
/** @import {Kept, Unsigned, View} from "../state/types.js" */
/**
 * Fits a form to the game, and returns what makes its command from what was entered.
 * @typedef {(form: HTMLFormElement, view: View) => (entered: Record<string, string>) => Unsigned} Panel
 */
import { $, all, set } from "../../lib/dom.js";
import { gameOf } from "../../scoring/facts.js";
import { handOf, sideNames, tricksOf } from "../../scoring/game.js";
import { apply } from "../../scoring/ledger.js";
import { played, score } from "../../scoring/scorecard.js";
import { openHands, stopOffer } from "../../words/rulings.js";
import { serverTime } from "../connection/sync.js";
import { timeAt } from "../state/reducer.js";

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

/** @param {(entry: Entry, entered: Record<string, string>, tricks: number) => Entry} ruled @param {boolean} followsBids @returns {Panel} */
const ruling =
  (ruled, followsBids) =>
  (form, { card, game }) => {
    offer($("label:has([name=side])", form), [...sideNames(game).entries()]);
    const hands = $("[name=hand]", form);
    hands.replaceChildren(...openHands(card).map(([n, label]) => new Option(`${label}`, `${n}`)));
    const isBid = followsBids && !card.ending && game.in_play[0]?.bids.length;
    hands.value = isBid || !played(card) ? game.hands.length + 1 : played(card);
    return (entered) => {
      const was = handOf(game, +entered.hand);
      const now = was.map((entry, side) =>
        side === +entered.side ? ruled(entry, entered, tricksOf(game)) : entry,
      );
      return { type: "edit", deal: game.deals[+entered.hand - 1], was, now };
    };
  };

/** @type {Record<string, Panel>} */
export const PANELS = {
  renege: ruling((entry, { penalty, tricks }, most) => {
    const struck = entry.penalty_tricks + (penalty === "set" ? most : +tricks || 3);
    return { ...entry, penalty_tricks: Math.min(struck, most) };
  }, true),

  adjustment: ruling((entry, entered) => {
    const points = +entered.points.replace("−", "-");
    const adjust = entry.adjust + (entered["points-sign"] === "-" ? -Math.abs(points) : points);
    const notes = [entry.note, entered.note.trim().replace(/\s+/g, " ")];
    return { ...entry, adjust, note: notes.filter(Boolean).join("; ") };
  }, false),

  misdeal:
    (_, { ledger }) =>
    ({ choice }) => ({ type: "misdeal", deal: ledger.facts.deal, pass_deal: choice === "pass" }),

  stop(form, { ledger, game, card }) {
    const stop = {
      type: /** @type {const} */ ("stop"),
      deal: ledger.facts.deal,
      was: game.stopped,
    };
    const tried = apply(
      { ...ledger, steps: [] },
      { ...stop, now: "leader", id: "", by: "", seen: 0, at: "" },
    );
    const [intro, choices] = stopOffer(card, score(gameOf(tried.ledger.facts)));
    set($(".intro", form), intro);
    offer($("label:has([name=choice])", form), choices);
    $("[name=choice]", form).checked = true;
    if (game.stopped) set($(".primary", form), "Save");
    return ({ choice }) => ({
      ...stop,
      now: choice === "on" ? null : /** @type {"draw"} */ (choice),
    });
  },

  last:
    (_, { game }) =>
    ({ choice }) => ({
      type: "amend",
      was: { last_hand: game.last_hand },
      now: { last_hand: choice === "last" ? game.hands.length + 1 : null },
    }),

  clock:
    (_, { game: { ends_at, last_hand } }) =>
    ({ minutes }) => {
      const end = serverTime() + +minutes * 60_000;
      const isLonger = +minutes && end > Date.parse(ends_at ?? "1970");
      const now = { ends_at: timeAt(end), last_hand: isLonger ? null : last_hand };
      return { type: "amend", was: { ends_at, last_hand }, now };
    },
};

/** @param {Element} form */
export function sayBooks(form) {
  for (const each of all(".intro, .field > label", form)) {
    each.textContent = each.textContent.replaceAll("trick", "book").replace("Trick", "Book");
  }
}
