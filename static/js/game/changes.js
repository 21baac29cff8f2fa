// What differs between two games, named for Undo and for notices.
/** @import {Game, Hand} from "../scoring/types.js" */
/** @typedef {{label: string, isOrdinary: boolean}} Change Bids and tricks that only add are ordinary. */
import { dealerSeat, onSheet, players, seatNames } from "../scoring/game.js";
import { nameKey } from "../scoring/text.js";
import { bidsOf, blankDeal, cardsOf, dealsOf, hasCards, isPlayed, same } from "./deals.js";
import { lineUp, zip } from "./line-up.js";

const REMOVAL = "the removal of ";

const change = (/** @type {string} */ label, isOrdinary = false) => ({ label, isOrdinary });

/** What only went along with another change, as the dealer does with a hand, is left out.
 * @param {Game} before @param {Game} after @returns {Change[]} */
export function changesBetween(before, after) {
  /** @param {(game: Game) => unknown} value */
  const differs = (value) => !same(value(before), value(after));
  const misdeals = after.misdeals.length - before.misdeals.length;
  const isStop = differs((game) => [game.stopped, game.forfeit]);
  const found = handChanges(before, after).filter(({ label }) => {
    if (misdeals && before.hands.length === after.hands.length) return !/bids|renege/.test(label);
    return !(isStop && label.includes("adjustment"));
  });
  if (misdeals) found.push(change(`${misdeals > 0 ? "" : REMOVAL}the misdeal`));
  if (differs((game) => game.rules)) found.push(change("the change of rules"));
  else if (differs((game) => game.ends_at)) found.push(change("the change to the clock"));
  if (differs((game) => [game.sides, game.start_hands, game.clockwise])) {
    found.push(change("the change to the players"));
  }
  const stop = (after.stopped ? after : before).forfeit === null ? "the early stop" : "the forfeit";
  if (isStop) found.push(change(after.stopped ? stop : REMOVAL + stop));
  const isCalled =
    differs((game) => game.last_hand) && !differs((game) => [game.hands.length, game.ends_at]);
  if (isCalled) found.push(change("the change to the last hand"));
  if (!found.length && differs((game) => game.played_on)) found.push(change("the change of date"));
  if (!found.length && differs(dealerSeat)) found.push(change("the change of dealer"));
  return found;
}

/** @param {Game} before @param {Game} after */
function handChanges(before, after) {
  const old = dealsOf(before);
  const deals = dealsOf(after);
  const blank = blankDeal(after, 0).hand;
  const pairs = lineUp(old, deals, (a, b) => a.id === b.id).flatMap((each) =>
    zip(each.theirs, each.mine),
  );
  return pairs.flatMap(([was, now]) => {
    const index = now ? deals.indexOf(now) : old.indexOf(/** @type {any} */ (was));
    const name = `hand ${onSheet(after, index + 1)}`;
    if (was && !now && isPlayed(was.hand)) return change(`the deletion of ${name}`);
    if (same(was?.hand, now?.hand)) return [];
    const isPutIn = deals
      .slice(index + 1)
      .some(({ id }) => old.slice(0, -1).some((deal) => deal.id === id));
    if (!was && isPutIn) return change(`the missed ${name}`);
    const hands = /** @type {const} */ ([was?.hand ?? blank, now?.hand ?? blank]);
    return [
      ...cardChanges(...hands, name, after.rules.trick_word),
      ...rulingChanges(...hands, name),
    ];
  });
}

/** @param {Hand} was @param {Hand} now @param {string} name @param {string} tricks */
function cardChanges(was, now, name, tricks) {
  if (same(cardsOf(was), cardsOf(now))) return [];
  const hasSameBids = same(bidsOf(was), bidsOf(now));
  if (isPlayed(was) && isPlayed(now)) return [change(`the correction to ${name}`)];
  if (isPlayed(was)) return [change(REMOVAL + (hasSameBids ? `${name}’s ${tricks}` : name))];
  if (hasSameBids) return [change(`${name}’s ${tricks}`, true)];
  if (!hasCards(was)) return [change(isPlayed(now) ? name : `${name}’s bids`, true)];
  if (!hasCards(now)) return [change(`${REMOVAL}${name}’s bids`)];
  return [change(isPlayed(now) ? `${name}, with other bids` : `the change to ${name}’s bids`)];
}

/** @param {Hand} was @param {Hand} now @param {string} name */
function rulingChanges(was, now, name) {
  /** @type {Record<string, (hand: Hand) => unknown[]>} */
  const rulings = {
    renege: (hand) => hand.flatMap((entry) => [entry.penalty_tricks, entry.awarded_tricks]),
    adjustment: (hand) => hand.flatMap((entry) => [entry.adjust, entry.note]),
  };
  return Object.entries(rulings).flatMap(([noun, values]) => {
    if (same(values(was), values(now))) return [];
    const isRemoved = values(now).filter(Boolean).length < values(was).filter(Boolean).length;
    return change(`${isRemoved ? REMOVAL : ""}the ${noun} in ${name}`);
  });
}

/** Such as "Took back hand 2’s bids." @param {"Saved" | "Took back" | "Put back"} verb @param {string} label */
export function done(verb, label) {
  if (!label.startsWith(REMOVAL)) return `${verb} ${label}.`;
  return `${verb === "Took back" ? "Put back" : "Took back"} ${label.slice(REMOVAL.length)}.`;
}

/** A name relabels its column, so one that moves takes over another player's past bids.
 * @param {Game} before @param {Game} after */
export function whoseBids(before, after) {
  const keys = players(before).map(nameKey);
  const moved = players(after).flatMap((name, seat) => {
    const key = nameKey(name);
    if (!key || !keys[seat] || key === keys[seat]) return [];
    const was = seatNames(before)[seat];
    const now = seatNames(after)[seat];
    return keys.includes(key) ? ` ${was}’s bids are now ${now}’s.` : ` ${was} is now ${now}.`;
  });
  return moved.join("");
}
