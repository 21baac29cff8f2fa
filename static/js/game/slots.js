// A game holds its hands, their ids, their times and its misdeals in separate lists. Here they are
// one list of slots, which is easier to change and to compare.
/** @import {Game, Hand} from "../scoring/types.js" */
/** @import {Slot} from "./types.js" */
import { BLANK_ENTRY, handOf, misdealsBefore } from "../scoring/game.js";
import { isEqual } from "./equal.js";

/** @param {Hand} hand */
export const isFinished = (hand) => hand[0].tricks.length > 0;

/** @param {Hand} hand */
export const hasBids = (hand) => hand[0].bids.length > 0;

/** @param {Hand} hand */
export const hasBidsOrTricks = (hand) => hasBids(hand) || isFinished(hand);

/** @param {Hand} hand */
export const isBlank = (hand) => hand.every((entry) => isEqual(entry, BLANK_ENTRY));

/** @param {Hand} hand */
export const bidsOf = (hand) => hand.map((entry) => entry.bids);

/** A hand without its rulings. @param {Hand} hand */
export const bidsAndTricksOf = (hand) => hand.map(({ bids, tricks }) => ({ bids, tricks }));

/** @param {Game} game @returns {Hand} */
export const blankHand = (game) => game.sides.map(() => BLANK_ENTRY);

/** @param {Game} game @param {number} id @returns {Slot} */
export const blankSlot = (game, id) => ({
  id,
  hand: blankHand(game),
  finishedAt: null,
  misdeals: 0,
});

/** @param {Game} game @returns {Slot[]} */
export function slotsOf(game) {
  return misdealsBefore(game).map((misdeals, index) => ({
    id: game.deals[index],
    hand: handOf(game, index + 1),
    finishedAt: game.times[index] ?? null,
    misdeals,
  }));
}

/** @param {Game} game @param {Slot[]} slots @returns {Game} */
export function withSlots(game, slots) {
  const finished = slots.slice(0, -1);
  const inPlay = slots[finished.length].hand;
  return {
    ...game,
    hands: finished.map((slot) => slot.hand),
    in_play: isBlank(inPlay) ? [] : inPlay,
    deals: slots.map((slot) => slot.id),
    misdeals: slots.flatMap((slot) => Array(slot.misdeals).fill(slot.id)),
    times: finished.map((slot) => slot.finishedAt),
  };
}

/** The signs that two slots hold the same hand, the surest first.
 * @type {((a: Slot, b: Slot) => boolean)[]} */
const SIGNS = [
  (a, b) => a.id === b.id,
  (a, b) => isFinished(a.hand) && isEqual(bidsAndTricksOf(a.hand), bidsAndTricksOf(b.hand)),
  (a, b) => [a.hand, b.hand].every(hasBidsOrTricks) && isEqual(bidsOf(a.hand), bidsOf(b.hand)),
];

/** Finds each slot's hand on another sheet, wherever it is there. No hand is found twice.
 * @param {Slot[]} slots @param {Slot[]} others @returns {Map<Slot, Slot>} */
export function findCounterparts(slots, others) {
  const counterparts = new Map();
  const free = [...others];
  for (const isSign of SIGNS) {
    for (const slot of slots.filter((each) => !counterparts.has(each))) {
      const index = free.findIndex((other) => isSign(slot, other));
      if (index >= 0) counterparts.set(slot, free.splice(index, 1)[0]);
    }
  }
  return counterparts;
}
