// The one merge, of this phone's game and the server's. This is where a conflict is decided: the
// merge runs once preferring theirs and once preferring mine, and two results that differ are a
// conflict for the player to settle.
/** @import {Game} from "../scoring/types.js" */
/** @import {Choice, Slot} from "./types.js" */
import { hasNil, isBlindBid, tricksOf, won } from "../scoring/game.js";
import { played, score } from "../scoring/scorecard.js";
import { sum } from "../scoring/text.js";
import { isEqual } from "./equal.js";
import { joinSheets, mergeSheets, pick } from "./merge-sheets.js";
import { dealerAfter } from "./moves.js";
import { bidsAndTricksOf, slotsOf, withSlots } from "./slots.js";

const MAX_HANDS = 200;

/** Each result that the player could choose. With only one, there is no conflict.
 * @param {Game | undefined} base The game that both began as, if the server still knows it.
 * @param {Game} mine @param {Game} theirs @returns {{choice: Choice, game: Game}[]} */
export function merge(base, mine, theirs) {
  if (isEqual(mine, base)) return [{ choice: "theirs", game: theirs }];
  if (isEqual(theirs, base)) return [{ choice: "mine", game: mine }];

  const [keepTheirs, useMine] = base ? mergeBothWays(base, mine, theirs) : [theirs, mine];
  /** @type {{choice: Choice, game: Game}[]} */
  const results = [{ choice: "theirs", game: keepTheirs }];
  if (doGamesAgree(keepTheirs, useMine)) return results;
  results.push({ choice: "mine", game: useMine });

  const joined = joinSheets(mine, theirs);
  const both = joined && withMergedSheet(base ? keepTheirs : mine, joined);
  if (both && canBeScored(both)) results.push({ choice: "both", game: both });
  return results;
}

/** Ids, times, misdeals and the dealer never make a conflict. @param {Game} a @param {Game} b */
function doGamesAgree(a, b) {
  const ignored = { deals: 0, times: 0, last_played: 0, misdeals: 0, dealer: 0 };
  return isEqual({ ...a, ...ignored }, { ...b, ...ignored });
}

/** The results of Keep theirs and of Use mine. They merge as much as can still be scored: sheets
 * and settings, or only settings, or nothing.
 * @param {Game} base @param {Game} mine @param {Game} theirs */
function mergeBothWays(base, mine, theirs) {
  const choices = /** @type {const} */ (["theirs", "mine"]);
  const own = { theirs, mine };
  const settings = choices.map((prefer) => mergeSettings(base, mine, theirs, prefer));
  const ownSheets = choices.map((prefer, i) => withSheetOf(settings[i], own[prefer]));
  const mergedSheets = choices.map((prefer, i) => {
    const slots = mergeSheets(base, mine, theirs, prefer);
    return slots ? withMergedSheet(settings[i], slots) : ownSheets[i];
  });
  const games = [mergedSheets, ownSheets].find((pair) => pair.every(canBeScored));
  if (!games) return [theirs, mine];
  return [withoutUnseenEnd(games[0], theirs, mine), withoutUnseenEnd(games[1], mine, theirs)];
}

/** @param {Game} game */
const stopOf = ({ stopped, forfeit }) => ({ stopped, forfeit });

/** Their game, with each rule option, name and setting merged on its own.
 * @param {Game} base @param {Game} mine @param {Game} theirs @param {Choice} prefer @returns {Game} */
function mergeSettings(base, mine, theirs, prefer) {
  /** @param {(game: Game) => any} read */
  const merged = (read) => pick([base, mine, theirs].map(read), prefer);
  /** @param {(game: Game) => any} partOf @returns {any} */
  function mergedByKey(partOf) {
    const keys = Object.keys(partOf(theirs));
    return Object.fromEntries(keys.map((key) => [key, merged((game) => partOf(game)[key])]));
  }
  const sides = theirs.sides.map((_, side) => ({
    ...mergedByKey((game) => game.sides[side]),
    players: Object.values(mergedByKey((game) => game.sides[side].players)),
  }));
  const rules = mergedByKey((game) => game.rules);
  const game = withSlots({ ...mergedByKey((each) => each), rules, sides }, slotsOf(theirs));
  // Two games of different lengths are compared by who dealt the first hand.
  const firstDealer = merged((each) => dealerAfter(each, -each.hands.length));
  const dealer = dealerAfter({ ...game, dealer: firstDealer }, game.hands.length);
  return { ...game, ...merged(stopOf), dealer, last_played: theirs.last_played };
}

/** A game with one phone's sheet, exactly as that phone shows it.
 * @param {Game} game @param {Game} own @returns {Game} */
function withSheetOf(game, own) {
  const { dealer, last_hand, last_played } = own;
  return { ...withSlots(game, slotsOf(own)), dealer, last_hand, last_played };
}

/** A game with a sheet that is made from both phones'. The deal moves on by the hands gained.
 * @param {Game} game @param {Slot[]} slots @returns {Game} */
function withMergedSheet(game, slots) {
  const ids = slots.map((slot) => slot.id);
  const unused = Math.max(...ids) + 1;
  const distinct = slots.map((slot, place) =>
    ids.indexOf(slot.id) === place ? slot : { ...slot, id: unused + place },
  );
  const times = slots.flatMap((slot) => slot.finishedAt ?? []);
  return {
    ...withSlots(game, distinct),
    dealer: dealerAfter(game, slots.length - 1 - game.hands.length),
    last_played: times.sort((a, b) => Date.parse(b) - Date.parse(a))[0] ?? game.last_played,
  };
}

/** Say the other phone stopped the game after hand 3, and this phone has played hand 4. The stop
 * would now end a game that its author never saw, so it is left out of this phone's result. The two
 * results then differ, and the player is asked. The same goes for a last hand and for new rules.
 * @param {Game} game @param {Game} own @param {Game} other */
function withoutUnseenEnd(game, own, other) {
  const card = score(game);
  const counted = (/** @type {Game} */ each) =>
    each.hands.slice(0, played(card)).map(bidsAndTricksOf);
  if (!card.ending || isEqual(counted(game), counted(other))) return game;
  const without = { ...game, ...stopOf(own), last_hand: own.last_hand, rules: own.rules };
  const itsCard = score(without);
  const endsAlike = isEqual(itsCard.ending, card.ending) && played(itsCard) === played(card);
  return endsAlike || !canBeScored(without) ? game : without;
}

/** Each phone's hands can be scored by its own rules, but perhaps not by the other's. One phone's
 * nil may also meet the other's tricks, which lack the nil bidder's own. @param {Game} game */
function canBeScored(game) {
  const { nil_win, blind_nil_win, blind_min_bid } = game.rules;
  const entries = [...game.hands.flat(), ...game.in_play];
  const bids = entries.flatMap((entry) => entry.bids);
  if (nil_win === null && bids.includes("nil")) return false;
  if (blind_nil_win === null && bids.includes("blind nil")) return false;
  if (blind_min_bid === null && entries.some(isBlindBid)) return false;
  if (game.hands.flat().some((e) => hasNil(e) && e.tricks.length < e.bids.length)) return false;
  const addsUp = game.hands.every((hand) => sum(hand.map(won)) === tricksOf(game));
  return addsUp && game.hands.length <= MAX_HANDS;
}
