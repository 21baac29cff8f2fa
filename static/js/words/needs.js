/** @import {Card, Game} from "../scoring/types.js" */
import { breach, limits } from "../scoring/bidding.js";
import { endingAfter } from "../scoring/endings.js";
import * as the from "../scoring/game.js";
import { now, played, totalsOf } from "../scoring/scorecard.js";
import { scoreSide } from "../scoring/scorer.js";
import { figure, quantity, sum } from "../scoring/text.js";

const NEAR_FLOOR = 100;

/** @param {Card} card */
export function needs(card, isTimeUp = false) {
  const totals = totalsOf(card);
  const sides = [...now(card).keys()];
  if (card.ending) return sides.map(() => "");
  const alone = sides.map((side) => endingAlone(card, side));
  const stillIn = sides.filter((side) => alone[side]?.reason !== "out");
  const ranked = (stillIn.length ? stillIn : [...sides]).sort((a, b) => totals[b] - totals[a]);
  const tied = ranked.filter((side) => totals[side] === totals[ranked[0]]);
  const isTiebreak = alone.some(Boolean) && tied.length > 1;
  return sides.map((side) => {
    if (isTiebreak && tied.includes(side)) return "Level: one more hand";
    const [rival] = [...ranked, ...sides].filter((other) => other !== side);
    const place = standing(totals[side] - totals[rival]);
    if (isTiebreak || isTimeUp || isLast(card.game)) return place;
    return goal(card, side) ?? place;
  });
}

/** @param {Card} card @param {number} side */
function endingAlone(card, side) {
  const entries = played(card) ? [the.handOf(card.game, played(card))[side]] : [];
  return endingAfter(card.game, played(card), entries, [now(card)[side]]);
}

/** @param {Game} game */
function isLast(game) {
  const number = the.nextNumber(game);
  const limit = game.rules.hand_limit;
  const isCalled = game.last_hand && number >= game.last_hand;
  return isCalled || (limit && the.onSheet(game, number) >= limit);
}

/** @param {number} lead */
function standing(lead) {
  if (!lead) return "Level";
  return lead > 0 ? `${lead} ahead` : `${-lead} behind`;
}

/** @param {Card} card @param {number} side */
function goal(card, side) {
  const { win_score, lose_score, hand_limit } = card.game.rules;
  const { total } = now(card)[side];
  if (lose_score !== null && total < 0 && total - lose_score <= NEAR_FLOOR) {
    return `Out at ${figure(lose_score)}`;
  }
  if (win_score !== null && total < win_score) {
    const bid = leastBid(card, side, win_score);
    return bid ? `${bid} to reach ${win_score}` : `${win_score - total} to go`;
  }
  if (!hand_limit) return null;
  return `${quantity(hand_limit - the.onSheet(card.game, played(card)), "hand")} left`;
}

/** @param {Card} card @param {number} side @param {number} target */
function leastBid(card, side, target) {
  const game = card.game;
  const number = the.nextNumber(card.game);
  const pending = the.handOf(game, number)[side];
  const hasNil = limits(game, 0).nil_required;
  if (pending.bids.length || pending.penalty_tricks) return null;
  for (let contract = 0; contract <= the.tricksOf(game); contract++) {
    let tricks = [contract];
    if (hasNil) tricks = [0, contract];
    else if (the.hasPartners(game) && game.rules.bidding === "player") {
      tricks = [Math.floor(contract / 2), Math.ceil(contract / 2)];
    }
    const made = { ...pending, bids: hasNil ? ["nil", contract] : tricks, tricks };
    const after = scoreSide(game.rules, made, now(card)[side], the.tricksOf(game));
    if (after.total >= target && !breach(game, number, made, 0)) {
      return `${hasNil ? "Nil and" : "Bid"} ${contract}`;
    }
  }
  return null;
}

/** @param {Card} card */
export function spare({ game, ending }) {
  if (ending || !game.in_play.some((entry) => entry.bids.length)) return "";
  const bid = sum(game.in_play.map(the.contract));
  const tricks = the.tricksOf(game);
  if (bid > tricks) return `${bid} bid: someone will be set`;
  return `${bid} bid, ${tricks - bid || "none"} spare`;
}
