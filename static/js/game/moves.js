// What each thing that happens at the table does to a game. Every function gives a new game.
// `number` is a hand's place in the game, counted from 1.
/** @import {Entry, Game, Hand} from "../scoring/types.js" */
import { isTimeUp } from "../scoring/endings.js";
import {
  BLANK_ENTRY,
  dealerSeat,
  handOf,
  nextNumber,
  seatsClockwise,
  tricksOf,
} from "../scoring/game.js";
import { score } from "../scoring/scorecard.js";
import { sum } from "../scoring/text.js";
import { isoSeconds } from "./file.js";
import { blankSlot, slotsOf, withSlots } from "./slots.js";

/** The seat that deals some hands later, or earlier. @param {Game} game @param {number} hands */
export function dealerAfter(game, hands) {
  const seats = seatsClockwise(game);
  const place = seats.indexOf(dealerSeat(game)) + hands;
  return seats[((place % seats.length) + seats.length) % seats.length];
}

/** @param {Game} game @param {number} number @param {Hand} hand */
export function setHand(game, number, hand) {
  const slots = slotsOf(game);
  slots[number - 1].hand = hand;
  return withSlots(game, slots);
}

/** The hand in play gets its tricks, and the deal passes. The hand takes a new id, so that it is
 * never mistaken for one that another phone finished in its place, or one that was undone.
 * @param {Game} game @param {Hand} hand
 * @param {{at: number, freshId: number, isLate: boolean}} tap @returns {Game} */
export function finishHand(game, hand, { at, freshId, isLate }) {
  const number = nextNumber(game);
  const finishedAt = new Date(at).toISOString();
  const slots = slotsOf(game);
  slots[number - 1] = { ...slots[number - 1], id: freshId, hand, finishedAt };
  return {
    ...withSlots(game, [...slots, blankSlot(game, freshId + 1)]),
    dealer: dealerAfter(game, 1),
    last_played: finishedAt,
    played_on: null,
    last_hand: game.last_hand ?? (isLate ? number : null),
  };
}

/** The latest finished hand goes back into play, with its bids. @param {Game} game @returns {Game} */
export function reopenLastHand(game) {
  const slots = slotsOf(game).slice(0, -1);
  const last = slots[slots.length - 1];
  last.hand = last.hand.map((entry) => ({ ...entry, tricks: [] }));
  return { ...withSlots(game, slots), dealer: dealerAfter(game, -1) };
}

/** The deal stays where it is, and the hand's misdeals pass to the next hand.
 * @param {Game} game @param {number} number @returns {Game} */
export function deleteHand(game, number) {
  const slots = slotsOf(game);
  const [deleted] = slots.splice(number - 1, 1);
  slots[number - 1].misdeals += deleted.misdeals;
  const last = game.last_hand;
  return {
    ...withSlots(game, slots),
    dealer: dealerSeat(game),
    last_hand: last && number < last ? last - 1 : last,
  };
}

/** @param {Game} game @param {number} number @param {number} side @param {Partial<Entry>} ruling */
export function setRuling(game, number, side, ruling) {
  const hand = [...handOf(game, number)];
  hand[side] = { ...hand[side], ...ruling };
  return setHand(game, number, hand);
}

/** Strikes tricks from a side, and may award them to the other sides.
 * @param {Game} game @param {number} number @param {number} side @param {number} tricks */
export function addRenege(game, number, side, tricks, isAwarded = false) {
  const plusTricks = (/** @type {number} */ held) => Math.min(held + tricks, tricksOf(game));
  const hand = handOf(game, number).map((entry, each) => {
    if (each === side) return { ...entry, penalty_tricks: plusTricks(entry.penalty_tricks) };
    return isAwarded ? { ...entry, awarded_tricks: plusTricks(entry.awarded_tricks) } : entry;
  });
  return setHand(game, number, hand);
}

/** A renege's award goes with it. What the other sides were awarded for other reneges stays.
 * @param {Game} game @param {number} number @param {number} side */
function removeRenege(game, number, side) {
  const was = handOf(game, number);
  const wasAwarded = (/** @type {number} */ offender) =>
    was.every((entry, each) => each === offender || entry.awarded_tricks);
  const hand = was.map((entry, each) => {
    if (each === side) return { ...entry, penalty_tricks: 0 };
    const others = was.filter((_, other) => other !== side && other !== each && wasAwarded(other));
    const stillDue = sum(others.map((other) => other.penalty_tricks));
    return { ...entry, awarded_tricks: Math.min(entry.awarded_tricks, stillDue) };
  });
  return setHand(game, number, hand);
}

/** @param {Game} game @param {number} number @param {number} side
 * @param {string} kind The kind of the ruling's line on the sheet. */
export function removeRuling(game, number, side, kind) {
  if (kind === "renege") return removeRenege(game, number, side);
  const cleared = kind === "award" ? { awarded_tricks: 0 } : { adjust: 0, note: "" };
  return setRuling(game, number, side, cleared);
}

/** @param {Game} game @param {number} number @param {number} side @param {number} points @param {string} why */
export function addAdjustment(game, number, side, points, why) {
  const { adjust, note } = handOf(game, number)[side];
  const notes = [note, why.trim().replace(/\s+/g, " ")].filter(Boolean);
  return setRuling(game, number, side, { adjust: adjust + points, note: notes.join("; ") });
}

/** The bids and any renege are thrown in. Agreed points stand, since no card earned them.
 * @param {Game} game @param {boolean} passesTheDeal @returns {Game} */
export function callMisdeal(game, passesTheDeal) {
  const slots = slotsOf(game);
  const inPlay = slots[game.hands.length];
  inPlay.hand = inPlay.hand.map(({ adjust, note }) => ({ ...BLANK_ENTRY, adjust, note }));
  inPlay.misdeals += 1;
  return { ...withSlots(game, slots), dealer: dealerAfter(game, passesTheDeal ? 1 : 0) };
}

/** @param {Game} game @param {number} number The hand that the misdeal came before. */
export function removeMisdeal(game, number) {
  const slots = slotsOf(game);
  slots[number - 1].misdeals = Math.max(slots[number - 1].misdeals - 1, 0);
  return withSlots(game, slots);
}

/** Points agreed for the hand in play move to the last finished hand, so that they count. They stay
 * out if they would end the game some other way. With `stopped` null, the game goes on again.
 * @param {Game} game @param {Game["stopped"]} stopped @param {number | null} forfeit @returns {Game} */
export function stopGame(game, stopped, forfeit = null) {
  const last = game.hands.length;
  if (!stopped || !last) return { ...game, stopped, forfeit };
  /** @type {Game} */
  let counted = { ...game, stopped: null, forfeit: null };
  for (const [side, { adjust, note }] of game.in_play.entries()) {
    counted = addAdjustment(counted, last, side, adjust, note);
    counted = removeRuling(counted, last + 1, side, "adjustment");
  }
  return { ...(score(counted).ending ? game : counted), stopped, forfeit };
}

/** @param {Game} game @param {boolean} isLast @returns {Game} */
export function callLastHand(game, isLast) {
  return { ...game, last_hand: isLast ? nextNumber(game) : null };
}

/** Adding time clears the last hand.
 * @param {Game} game @param {number} minutes @param {number} now @returns {Game} */
export function setClock(game, minutes, now) {
  const end = now + minutes * 60_000;
  const isLonger = minutes > 0 && (!game.ends_at || isTimeUp(game, end));
  return { ...game, ends_at: isoSeconds(end), last_hand: isLonger ? null : game.last_hand };
}
