// The one merge: this phone's game and the server's, from the game that both began as.
/** @import {Game} from "../scoring/types.js" */
/** @import {Choice} from "./types.js" */
import { isBlindBid, tricksOf, won } from "../scoring/game.js";
import { played, score } from "../scoring/scorecard.js";
import { sum } from "../scoring/text.js";
import { cardsOf, same, withDeals } from "./deals.js";
import { mergedDeals, pick } from "./merge-hands.js";
import { dealerAfter } from "./moves.js";

const MAX_HANDS = 200;

/**
 * Each different result. With only one, there is no question.
 * @param {Game | undefined} base @param {Game} mine @param {Game} theirs
 * @returns {{choice: Choice, game: Game}[]}
 */
export function choices(base, mine, theirs) {
  if (same(mine, base)) return [{ choice: "theirs", game: theirs }];
  if (same(theirs, base)) return [{ choice: "mine", game: mine }];
  const result = (/** @type {Choice} */ choice) => ({
    choice,
    game: merge(base, mine, theirs, choice),
  });
  const two = [result("theirs"), result("mine")];
  if (agree(two[0].game, two[1].game)) return [two[0]];
  // A sheet that missed a hand may have moved the deal to make up for it.
  for (const [index, own] of [theirs, mine].entries()) {
    if (same(two[index].game.hands, own.hands)) two[index].game.dealer = own.dealer;
  }
  const both = result("both");
  return two.some(({ game }) => agree(game, both.game)) ? two : [...two, both];
}

/** @param {Game} game */
const stopOf = ({ stopped, forfeit }) => ({ stopped, forfeit });

/** Ids, times, misdeals and the dealer never make a question. @param {Game} a @param {Game} b */
function agree(a, b) {
  const unasked = { deals: 0, times: 0, last_played: 0, misdeals: 0, dealer: 0 };
  return same({ ...a, ...unasked }, { ...b, ...unasked });
}

/** @param {Game | undefined} base @param {Game} mine @param {Game} theirs @param {Choice} prefer */
export function merge(base, mine, theirs, prefer) {
  const own = prefer === "mine" ? mine : theirs;
  const other = prefer === "mine" ? theirs : mine;
  if (!base && prefer !== "both") return own;
  const settings = base ? mergedSettings(base, mine, theirs, prefer) : mine;
  const game = withDeals(settings, mergedDeals(base, mine, theirs, prefer));
  if (!canBeScored(game)) return own;

  const times = game.times.flatMap((time) => time ?? []);
  game.last_played = times.sort((a, b) => Date.parse(b) - Date.parse(a))[0] ?? theirs.last_played;
  const firstDealer = (/** @type {Game} */ each) => dealerAfter(each, -each.hands.length);
  const dealer = pick(firstDealer, base ?? theirs, mine, theirs, prefer);
  game.dealer = dealerAfter({ ...game, dealer }, game.hands.length);
  return base ? withoutUnseenEnd(game, own, other) : game;
}

/** @param {Game} base @param {Game} mine @param {Game} theirs @param {Choice} prefer @returns {Game} */
function mergedSettings(base, mine, theirs, prefer) {
  /** Each key of one part of the game is a value of its own. @param {(game: Game) => any} part @returns {any} */
  function byKey(part) {
    const merged = (/** @type {string} */ key) =>
      pick((game) => part(game)[key], base, mine, theirs, prefer);
    return Object.fromEntries(Object.keys(part(theirs)).map((key) => [key, merged(key)]));
  }
  const sides = theirs.sides.map((_, side) => ({
    ...byKey((game) => game.sides[side]),
    players: Object.values(byKey((game) => game.sides[side].players)),
  }));
  const stop = pick(stopOf, base, mine, theirs, prefer);
  return { ...byKey((game) => game), ...stop, rules: byKey((game) => game.rules), sides };
}

/** The other sheet's stop, last hand or rules may not end the game on hands that it never had.
 * @param {Game} game @param {Game} own @param {Game} other */
function withoutUnseenEnd(game, own, other) {
  const card = score(game);
  const counted = (/** @type {Game} */ each) => each.hands.slice(0, played(card)).map(cardsOf);
  if (!card.ending || same(counted(game), counted(other))) return game;
  const kept = { ...game, ...stopOf(own), last_hand: own.last_hand, rules: own.rules };
  const without = score(kept);
  const endsAlike = same(without.ending, card.ending) && played(without) === played(card);
  return endsAlike || !canBeScored(kept) ? game : kept;
}

/** Each sheet's hands can be scored by its own rules, but perhaps not by the other's.
 * @param {Game} game */
function canBeScored(game) {
  const { nil_win, blind_nil_win, blind_min_bid } = game.rules;
  const entries = [...game.hands.flat(), ...game.in_play];
  const bids = entries.flatMap((entry) => entry.bids);
  if (nil_win === null && bids.includes("nil")) return false;
  if (blind_nil_win === null && bids.includes("blind nil")) return false;
  if (blind_min_bid === null && entries.some(isBlindBid)) return false;
  const addsUp = game.hands.every((hand) => sum(hand.map(won)) === tricksOf(game));
  return addsUp && game.hands.length <= MAX_HANDS;
}
