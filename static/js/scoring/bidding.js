/** @import {Entry, Game, Limits} from "./types.js" */
import { contract, hasNil, hasPartners, isBlindBid, isUnbid, nils, tricksOf } from "./game.js";

const BOARD = 4;

/** @param {Game} game @param {number} behind @returns {Limits} */
export function limits(game, behind) {
  const rules = game.rules;
  const mayGoBlind = behind >= rules.blind_deficit;
  const blindLow = rules.blind_min_bid && Math.max(rules.blind_min_bid, rules.min_team_bid);
  const nil_required = rules.nil_required && hasPartners(game) && rules.nil_win !== null;
  return {
    low: rules.min_team_bid,
    high: Math.min(rules.max_team_bid ?? Infinity, tricksOf(game)),
    zero: rules.zero_bid,
    nil: rules.nil_win !== null,
    blind_nil: mayGoBlind && rules.blind_nil_win !== null,
    blind_low: mayGoBlind && !nil_required ? blindLow : null,
    nil_required,
  };
}

/** @param {number[]} totals */
export const deficits = (totals) => totals.map((total) => Math.max(...totals) - total);

/** @param {Game} game @param {number} number @param {Entry} entry @param {number} behind */
export function breach(game, number, entry, behind) {
  if (isUnbid(game, number))
    return entry.bids.length ? "the first hand is played without bids" : null;
  if (!entry.bids.length) return "these rules call for bids in this hand";
  const allowed = limits(game, behind);
  const bid = contract(entry);
  const isBlind = isBlindBid(entry);
  if (allowed.nil_required && nils(entry).length !== 1) {
    return "one partner on each side must bid nil, and only one";
  }
  if ((isBlind && !allowed.blind_low) || (entry.bids.includes("blind nil") && !allowed.blind_nil)) {
    return `a side must be ${game.rules.blind_deficit} behind to bid blind`;
  }
  if (isBlind && allowed.blind_low && bid < allowed.blind_low) {
    return `the lowest blind bid is ${allowed.blind_low}`;
  }
  if (bid < allowed.low && (hasPartners(game) || !hasNil(entry))) {
    const isBoard = allowed.low === BOARD && game.rules.trick_word === "books";
    return `${isBoard ? "board" : "the lowest bid for a side"} is ${allowed.low}`;
  }
  if (bid > allowed.high) return `the highest bid for a side is ${allowed.high}`;
  return entry.bids.includes(0) && !allowed.zero ? "these rules have no plain 0 bid" : null;
}
