// What differs between two games, as data. Undo, the notices and a conflict's buttons use it.
/** @import {Game, Hand} from "../scoring/types.js" */
/** @import {Change, Renaming} from "./types.js" */
import { dealerSeat, onSheet, players, seatNames, sideNames } from "../scoring/game.js";
import { nameKey } from "../scoring/text.js";
import { isEqual } from "./equal.js";
import {
  bidsAndTricksOf,
  bidsOf,
  blankHand,
  findCounterparts,
  hasBidsOrTricks,
  isFinished,
  slotsOf,
} from "./slots.js";

const ENTRIES = ["hand", "bids", "tricks"];
const EDITS = ["otherBids", "correction", "replacement", "missedHand", "deletion"];

/** Whether a change only adds bids or tricks, as every hand does. @param {Change} change */
export const isOrdinary = ({ kind, isRemoval }) => ENTRIES.includes(kind) && !isRemoval;

/** What only went along with another change, as the dealer does with a hand, is left out.
 * @param {Game} before @param {Game} after @returns {Change[]} */
export function changesBetween(before, after) {
  const settings = settingChanges(before, after);
  const has = (/** @type {string} */ kind) => settings.some((change) => change.kind === kind);
  /** @type {string[]} */
  const byProducts = [];
  if (has("misdeal") && before.hands.length === after.hands.length) {
    byProducts.push("bids", "otherBids", "renege");
  }
  if (has("stop") || has("forfeit")) byProducts.push("adjustment");
  const hands = sheetChanges(before, after).filter(({ kind }) => !byProducts.includes(kind));
  if (hands.length || settings.length) return [...hands, ...settings];
  if (before.played_on !== after.played_on) return [{ kind: "date" }];
  return dealerSeat(before) === dealerSeat(after) ? [] : [{ kind: "dealer" }];
}

/** @param {Game} before @param {Game} after */
function settingChanges(before, after) {
  /** @param {(game: Game) => unknown} read */
  const differs = (read) => !isEqual(read(before), read(after));
  /** @type {Change[]} */
  const changes = [];
  const newMisdeals = after.misdeals.length - before.misdeals.length;
  if (newMisdeals) changes.push({ kind: "misdeal", isRemoval: newMisdeals < 0 });
  if (differs((game) => game.rules)) changes.push({ kind: "rules" });
  else if (differs((game) => game.ends_at)) changes.push({ kind: "clock" });
  if (differs((game) => [players(game), sideNames(game), game.clockwise])) {
    changes.push({ kind: "players" });
  } else if (differs((game) => [game.sides, game.start_hands])) {
    changes.push({ kind: "paper" });
  }
  if (differs((game) => [game.stopped, game.forfeit])) {
    const isForfeit = (after.stopped ? after : before).forfeit !== null;
    changes.push({ kind: isForfeit ? "forfeit" : "stop", isRemoval: !after.stopped });
  }
  if (differs((game) => game.last_hand) && !differs((game) => [game.hands.length, game.ends_at])) {
    changes.push({ kind: "lastHand" });
  }
  return changes;
}

/** Pairs each slot with the same hand on the earlier sheet, or else with what stood in its place.
 * @param {Game} before @param {Game} after @returns {Change[]} */
function sheetChanges(before, after) {
  const [oldSlots, slots] = [slotsOf(before), slotsOf(after)];
  const counterparts = findCounterparts(slots, oldSlots);
  const leftOver = new Set(oldSlots);
  for (const slot of counterparts.values()) leftOver.delete(slot);
  const wasFinished = slots.map((slot) => !!counterparts.get(slot)?.hand[0].tricks.length);

  const changes = slots.flatMap((slot, place) => {
    const hand = onSheet(after, place + 1);
    const counterpart = counterparts.get(slot);
    const was = counterpart ?? (leftOver.delete(oldSlots[place]) ? oldSlots[place] : null);
    const isPutIn = !was && wasFinished.includes(true, place);
    if (isPutIn) return /** @type {Change} */ ({ kind: "missedHand", hand });
    const old = was?.hand ?? blankHand(after);
    const found = [entryChange(old, slot.hand, !!counterpart), ...rulingChanges(old, slot.hand)];
    return found.flatMap((change) => (change ? { ...change, hand } : []));
  });
  /** @type {Change[]} */
  const deletions = [...leftOver]
    .filter((slot) => isFinished(slot.hand))
    .map((slot) => ({ kind: "deletion", hand: onSheet(after, oldSlots.indexOf(slot) + 1) }));
  return [...changes, ...deletions];
}

/** What happened to a hand's bids and tricks.
 * @param {Hand} was @param {Hand} now @param {boolean} isSameHand @returns {Change | null} */
function entryChange(was, now, isSameHand) {
  if (was === now || isEqual(bidsAndTricksOf(was), bidsAndTricksOf(now))) return null;
  const hasSameBids = isEqual(bidsOf(was), bidsOf(now));
  if (isFinished(was) && isFinished(now))
    return { kind: isSameHand ? "correction" : "replacement" };
  if (isFinished(was)) return { kind: hasSameBids ? "tricks" : "hand", isRemoval: true };
  if (hasSameBids) return { kind: "tricks" };
  if (!hasBidsOrTricks(was)) return { kind: isFinished(now) ? "hand" : "bids" };
  if (!hasBidsOrTricks(now)) return { kind: "bids", isRemoval: true };
  return { kind: isFinished(now) ? "replacement" : "otherBids" };
}

/** @param {Hand} was @param {Hand} now @returns {Change[]} */
function rulingChanges(was, now) {
  /** @type {[Change["kind"], (hand: Hand) => unknown[]][]} */
  const rulings = [
    ["renege", (hand) => hand.flatMap((entry) => [entry.penalty_tricks, entry.awarded_tricks])],
    ["adjustment", (hand) => hand.flatMap((entry) => [entry.adjust, entry.note])],
  ];
  return rulings.flatMap(([kind, valuesOf]) => {
    if (was === now || isEqual(valuesOf(was), valuesOf(now))) return [];
    const count = (/** @type {Hand} */ hand) => valuesOf(hand).filter(Boolean).length;
    return { kind, isRemoval: count(now) < count(was) };
  });
}

/** What one result of a merge would drop from the game `other`.
 * @param {Game} result @param {Game} other @param {Game | undefined} base @returns {Change[]} */
export function droppedChanges(result, other, base) {
  const differences = everyChange(result, other).map(asWholeHand);
  const onlyInOther = differences.filter((change) => !takesAway(change));
  if (!base) return onlyInOther;

  // A missing hand always counts. Any other difference counts only if `other` made it.
  const made = everyChange(base, other);
  const lost = onlyInOther.flatMap((change) => {
    const isIt = (/** @type {Change} */ each) =>
      partOf(each) === partOf(change) && each.hand === change.hand && !takesAway(each);
    return change.kind === "hand" ? change : (made.find(isIt) ?? []);
  });
  // What `other` took away is dropped if the result has it still.
  const onlyInResult = differences.filter(takesAway).map(partOf);
  const removals = made.map(asDeletion).filter(takesAway);
  return [...lost, ...removals.filter((change) => onlyInResult.includes(partOf(change)))];
}

/** @param {Game} before @param {Game} after */
const everyChange = (before, after) => [
  ...sheetChanges(before, after),
  ...settingChanges(before, after),
];

/** To replace a hand is to delete it, and to enter another. @param {Change} change @returns {Change} */
const asDeletion = (change) =>
  change.kind === "replacement" ? { ...change, kind: "deletion" } : change;

/** @param {Change} change @returns {Change} */
const asWholeHand = (change) =>
  change.kind === "replacement" || change.kind === "missedHand"
    ? { ...change, kind: "hand" }
    : change;

/** @param {Change} change */
const takesAway = ({ kind, isRemoval }) => isRemoval || kind === "deletion";

/** Every change to a hand's bids and tricks is about one part of the game. @param {Change} change */
const partOf = ({ kind }) => ([...ENTRIES, ...EDITS].includes(kind) ? "hand" : kind);

/** A name labels its column, so a name that has moved takes over another player's past bids.
 * @param {Game} before @param {Game} after @returns {Renaming[]} */
export function renamingsBetween(before, after) {
  const oldKeys = players(before).map(nameKey);
  return players(after).flatMap((name, seat) => {
    const key = nameKey(name);
    if (!key || !oldKeys[seat] || key === oldKeys[seat]) return [];
    const [was, now] = [seatNames(before)[seat], seatNames(after)[seat]];
    return { was, now, hasMoved: oldKeys.includes(key) };
  });
}
