// Merging the hands of two games. Hands are compared place by place, and none is ever moved, since
// a wrong guess at where a hand belongs would count it twice.
/** @import {Entry, Game} from "../scoring/types.js" */
/** @import {Choice, Slot} from "./types.js" */
import { isEqual } from "./equal.js";
import {
  bidsOf,
  blankSlot,
  findCounterparts,
  hasBids,
  hasBidsOrTricks,
  isBlank,
  isFinished,
  slotsOf,
} from "./slots.js";

/** A value takes whichever game changed it. Where both did, `prefer` decides.
 * @template T @param {T[]} values The base's, mine and theirs. @param {Choice} prefer */
export function pick([base, mine, theirs], prefer) {
  if (isEqual(mine, base)) return theirs;
  if (isEqual(theirs, base)) return mine;
  return prefer === "mine" ? mine : theirs;
}

/** The two sheets as one, or null if the player must take one of them whole.
 * @param {Game} base @param {Game} mine @param {Game} theirs @param {Choice} prefer */
export function mergeSheets(base, mine, theirs, prefer) {
  if (hasRenegeInMisdeal(base, mine, theirs) || hasRenegeInMisdeal(base, theirs, mine)) return null;
  if (haveSameHands(mine, theirs) || doSheetsMatch(base, mine, theirs)) {
    return mergePlaceByPlace(base, mine, theirs, prefer);
  }
  if (isUnchanged(mine, base)) return slotsOf(theirs);
  return isUnchanged(theirs, base) ? slotsOf(mine) : null;
}

/** @param {Game} a @param {Game} b */
const haveSameHands = (a, b) => isEqual([a.hands, a.in_play], [b.hands, b.in_play]);

/** @param {Game} game @param {Game} base */
const isUnchanged = (game, base) => haveSameHands(game, base) && game.last_hand === base.last_hand;

/** Two slots hold the same hand if they have the same bids. A corrected bid leaves a finished hand's
 * id as it was, so the same id will do too. A slot with nothing entered yet matches any hand.
 * @param {Slot} a @param {Slot} b */
function isSameHand(a, b) {
  if (isFinished(a.hand) && isFinished(b.hand) && a.id === b.id) return true;
  if (!hasBidsOrTricks(a.hand) || !hasBidsOrTricks(b.hand)) return true;
  return isEqual(bidsOf(a.hand), bidsOf(b.hand));
}

/** A hand with only its bids is half a hand. @param {Game} game */
const lengthOf = (game) => game.hands.length + (game.in_play[0]?.bids.length ? 0.5 : 0);

/** Whether both sheets have the same hand in each place, and neither has lost a hand.
 * @param {Game} base @param {Game} mine @param {Game} theirs */
function doSheetsMatch(base, mine, theirs) {
  if (Math.min(lengthOf(mine), lengthOf(theirs)) < lengthOf(base)) return false;
  if (mayHaveLostAHand(base, mine, theirs) || mayHaveLostAHand(base, theirs, mine)) return false;
  const [baseSlots, mySlots, theirSlots] = [base, mine, theirs].map(slotsOf);
  return mySlots.every((my, place) => {
    const their = theirSlots[place];
    if (!their || isSameHand(my, their)) return true;
    // One phone may have corrected a bid of the hand that the other has entered again.
    const was = baseSlots[place];
    return place < base.hands.length && isSameHand(was, my) && isSameHand(was, their);
  });
}

/** A sheet may have a new entry in an old hand's place, with the bids of a hand that the other phone
 * has played since. That could be the old hand entered again, or the new hand after a deletion.
 * @param {Game} base @param {Game} game @param {Game} other */
function mayHaveLostAHand(base, game, other) {
  const playedSince = slotsOf(other)
    .slice(base.hands.length)
    .filter(({ hand }) => hasBids(hand));
  const inOldPlaces = slotsOf(game).slice(0, base.hands.length);
  return inOldPlaces.some(
    (slot, place) =>
      slot.id !== base.deals[place] && playedSince.some((each) => isSameHand(slot, each)),
  );
}

/** Whether `game` has a renege in a new hand that the other phone has called a misdeal. Merging
 * would move that renege to the redeal. @param {Game} base @param {Game} game @param {Game} other */
function hasRenegeInMisdeal(base, game, other) {
  const otherSlots = slotsOf(other);
  return slotsOf(game).some(({ hand, misdeals }, place) => {
    const isThrownIn = place >= base.hands.length && otherSlots[place]?.misdeals > misdeals;
    return isThrownIn && hand.some((entry) => entry.penalty_tricks);
  });
}

/** @param {Game} base @param {Game} mine @param {Game} theirs @param {Choice} prefer */
function mergePlaceByPlace(base, mine, theirs, prefer) {
  const [baseSlots, mySlots, theirSlots] = [base, mine, theirs].map(slotsOf);
  const longer = mySlots.length > theirSlots.length ? mySlots : theirSlots;
  return longer.map((slot, place) => {
    const [was, my, their] = [baseSlots[place], mySlots[place], theirSlots[place]];
    if (!my || !their) return slot;
    const isInBase = was && isSameHand(was, my) && isSameHand(was, their);
    return mergeSlot([isInBase ? was : blankSlot(base, 0), my, their], prefer);
  });
}

/** @param {Slot[]} slots The base's, mine and theirs. @param {Choice} prefer @returns {Slot} */
function mergeSlot(slots, prefer) {
  const [, my, their] = slots;
  /** @param {(slot: Slot) => any} read @param {Choice} preferred */
  const merged = (read, preferred = prefer) => pick(slots.map(read), preferred);
  const bids = merged((slot) => bidsOf(slot.hand));
  const tricks = merged((slot) => slot.hand.map((entry) => entry.tricks));
  /** @type {Entry[]} */
  const hand = their.hand.map((_, side) => ({
    bids: bids[side],
    tricks: tricks[side],
    penalty_tricks: merged((slot) => slot.hand[side].penalty_tricks),
    awarded_tricks: merged((slot) => slot.hand[side].awarded_tricks),
    ...merged((slot) => ({ adjust: slot.hand[side].adjust, note: slot.hand[side].note })),
  }));
  const misdeals = merged(
    (slot) => slot.misdeals,
    my.misdeals > their.misdeals ? "mine" : "theirs",
  );
  const { id, finishedAt } = isFinished(my.hand) && !isFinished(their.hand) ? my : their;
  return { id, hand, finishedAt, misdeals };
}

/** "Both were played": their sheet, with each of my other hands put in by when it was finished.
 * It is null unless each sheet has a finished hand that the other lacks.
 * @param {Game} mine @param {Game} theirs */
export function joinSheets(mine, theirs) {
  const [mySlots, theirSlots] = [slotsOf(mine), slotsOf(theirs)];
  const joined = theirSlots.slice(0, -1);
  const shared = findCounterparts(mySlots.slice(0, -1), joined);
  const onlyMine = mySlots.slice(0, -1).filter((slot) => !shared.has(slot));
  if (!onlyMine.length || shared.size === joined.length) return null;

  const timeOf = (/** @type {Slot} */ slot) => Date.parse(slot.finishedAt ?? "") || 0;
  for (const slot of onlyMine) {
    joined.splice(joined.findLastIndex((other) => timeOf(other) <= timeOf(slot)) + 1, 0, slot);
  }
  // Bids that one phone still has in play may be those of a hand that the other has finished.
  const isStillInPlay = (/** @type {Slot} */ slot) =>
    !isBlank(slot.hand) && !(hasBids(slot.hand) && joined.some((each) => isSameHand(slot, each)));
  const inPlay = [theirSlots[theirs.hands.length], mySlots[mine.hands.length]];
  return [...joined, inPlay.find(isStillInPlay) ?? blankSlot(theirs, inPlay[0].id)];
}
