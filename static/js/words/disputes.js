// The words for a dispute's codes. Only a phone has disputes, so this is no twin.
/** @import {Card, Game, Hand} from "../scoring/types.js" */
import { onSheet, sideNames, trickWord } from "../scoring/game.js";
import { now, played } from "../scoring/scorecard.js";
import { tableLines } from "../scoring/scorer.js";
import { figure, quantity } from "../scoring/text.js";
import { shortNames } from "./sheet.js";
import { said, why } from "./wording.js";

/** In each, # is the hand concerned. @type {Record<string, string>} */
const TITLES = {
  sheets: "Another phone has hand # differently",
  hand: "Another phone has hand # differently",
  "other bids": "Another phone has other bids for hand #",
  moved: "Another phone has moved this hand: it is now hand #",
  "taken back": "Another phone took back this for hand #",
  "taken out": "Another phone has taken out hand #",
  stopped: "Another phone stopped the game before hand #",
  "the end": "Another phone has the game’s end differently",
  "last hand": "Another phone has played on since then",
  waits: "Hand #+1 waits on this phone until hand # is complete.",
  // These need no choice, and are only told.
  uncounted: "The game had ended on another phone. From hand #, yours are kept but not counted.",
  outbid: "Another phone has played hand #, with other bids.",
  "no misdeal": "Another phone has played hand #, with no misdeal.",
  ended: "The game had already ended, so it was not stopped.",
};

/** @type {Record<string, string>} */
const CHOICES = {
  theirs: "Keep theirs",
  mine: "Use mine",
  both: "Both were played",
  discard: "Discard mine",
  retry: "Try again",
  now: "It is hand #",
  forget: "Let them go",
  restore: "Put them back",
};

/** @type {Record<string, string>} */
const STATES = {
  stopped: "Game over",
  "taken back": "Taken back",
  "taken out": "Taken out",
  deleted: "Deleted",
  leader: "The leader wins",
  draw: "A draw",
  on: "Play on",
  played: "Played to hand #",
  last: "Hand # is the last",
};

/** @param {string} words @param {number} [number] */
const about = (words, number = 0) =>
  words.replace("#+1", `${number + 1}`).replace("#", `${number}`);

/** @param {{about: string, number?: number, cause?: string}} dispute */
export const title = (dispute) => dispute.cause ?? about(TITLES[dispute.about], dispute.number);

/** @param {string} choice @param {number} [number] */
export const label = (choice, number) => about(CHOICES[choice], number);

/** @param {string} type @param {string} cause */
export const notDone = (type, cause) =>
  `${type === "undo" ? "Nothing was undone" : "Your change was not saved"}: ${cause}.`;

/** @param {number} hands */
export function sameSoFar(hands) {
  if (hands < 2) return hands ? "Hand 1 is the same on both." : "";
  return `Hands 1 ${hands > 2 ? "to" : "and"} ${hands} are the same on both.`;
}

/** Such as "134 to 0, after 2 hands". @param {Card} card */
export function leadsTo(card) {
  const totals = now(card).map(({ total }) => figure(total));
  const hands = quantity(onSheet(card.game, played(card)), "hand");
  return `${totals.join(" to ")}, ${card.ending ? "over " : ""}after ${hands}`;
}

/** One sheet's place in a row: a heading, and a line for each side.
 * @param {Game} game @param {{number?: number, hand?: Hand, state?: string} | null} face */
export function placeOn(game, face) {
  const state = face?.state && about(STATES[face.state], face.number);
  if (!face?.hand) {
    return { heading: state ?? "No such hand", lines: [] };
  }
  const names = shortNames(sideNames(game), 10);
  const lines = face.hand.map((entry, side) => {
    const cards = entry.bids.length || entry.tricks.length ? said(entry).replace(/^Bid /, "") : "";
    const rulings = why(tableLines(entry, trickWord(game.rules)));
    return { name: names[side], text: [cards, rulings].filter(Boolean).join(", ") || "nothing" };
  });
  const heading = `Hand ${face.number}${face.hand[0].tricks.length ? "" : ", in play"}`;
  return { heading: state ?? (face.number ? heading : ""), lines };
}

export const KEPT_THEIRS = "Gave up this phone’s version. Undo asks again.";

/** What Undo took back of a dispute. @param {boolean} hasTricks @param {Game} game */
export const tookBackMine = (hasTricks, game) =>
  `Took back this phone’s last ${hasTricks ? game.rules.trick_word : "entry"}.`;
