/** @import {Bid, Entry, Game, Hand, Rules} from "./types.js" */
import { isolated, sum } from "./text.js";

export const US_AND_THEM = ["Us", "Them"];
const COMPASS = ["South", "West", "North", "East"];

/** @type {Entry} */
export const BLANK_ENTRY = {
  bids: [],
  tricks: [],
  penalty_tricks: 0,
  awarded_tricks: 0,
  adjust: 0,
  note: "",
};

/** @param {Rules} rules */
export const trickWord = (rules) => (rules.trick_word === "books" ? "book" : "trick");

/** @param {Rules} rules */
export const bagWord = (rules) => (rules.trick_word === "books" ? "sandbag" : "bag");

/** @param {Rules} rules */
export const hasBags = (rules) => rules.bag_points !== 0 || rules.bag_limit !== null;

/** @param {Bid} bid */
export const isNil = (bid) => bid === "nil" || bid === "blind nil";

/** @param {Bid} bid */
export const tricksBid = (bid) => (isNil(bid) ? 0 : Number(String(bid).replace("blind ", "")));

/** @param {Entry} entry */
export const contract = (entry) => sum(entry.bids.map(tricksBid));

/** @param {Entry} entry */
export const won = (entry) => sum(entry.tricks);

/** @param {Entry} entry */
export const hasNil = (entry) => entry.bids.some(isNil);

/** @param {Entry} entry */
export const isBlindBid = (entry) =>
  entry.bids.some((bid) => typeof bid === "string" && !isNil(bid));

/** @param {Entry} entry */
export const nils = (entry) =>
  entry.bids.flatMap((bid, place) =>
    isNil(bid) ? [{ place, bid, tricks: entry.tricks[place] ?? 0 }] : [],
  );

/** @param {Entry} entry */
export const nilTricks = (entry) => sum(nils(entry).map((nil) => nil.tricks));

/** @param {Game} game */
export const hasPartners = (game) => game.sides[0].players.length === 2;

/** @param {Game} game */
export const players = (game) =>
  game.sides[0].players.flatMap((_, place) => game.sides.map((side) => side.players[place]));

/** @param {Game} game @param {number} side */
export const seatsOf = (game, side) =>
  game.sides[side].players.map((_, place) => side + place * game.sides.length);

/** @param {Game} game */
export const seatNames = (game) =>
  players(game).map((name, seat, all) => {
    const unnamed = { 2: US_AND_THEM, 4: COMPASS }[all.length]?.[seat];
    return isolated(name.trim()) || unnamed || `Player ${seat + 1}`;
  });

/** @param {Game} game */
export function sideNames(game) {
  const seats = seatNames(game);
  return game.sides.map((side, i) => {
    let name = seatsOf(game, i)
      .map((seat) => seats[seat])
      .join(" & ");
    if (hasPartners(game) && !side.players.join("").trim()) {
      name = game.sides.length === 2 ? US_AND_THEM[i] : `Team ${i + 1}`;
    }
    return isolated(side.name.trim()) || name;
  });
}

/** @param {Game} game */
export const seatsClockwise = (game) => game.clockwise ?? [...players(game).keys()];

/** @param {Game} game */
export function dealerSeat(game) {
  const seats = seatsClockwise(game);
  return game.dealer ?? seats[(game.hands.length + seats.length - 1) % seats.length];
}

/** @param {Game} game */
export function biddingOrder(game) {
  const seats = seatsClockwise(game);
  const first = seats.indexOf(dealerSeat(game)) + 1;
  return [...seats.slice(first), ...seats.slice(0, first)];
}

/** @param {Game} game */
export const tricksOf = (game) => game.rules.tricks_per_hand ?? (game.sides.length === 3 ? 17 : 13);

/** @param {Game} game */
export const nextNumber = (game) => game.hands.length + 1;

/** It is 0 if the game has no such hand. @param {Game} game @param {number} handId */
export const numberOf = (game, handId) => game.deals.indexOf(handId) + 1;

/** @param {Game} game @param {number} number */
export const onSheet = (game, number) => game.start_hands + number;

/** @param {Game} game @param {number} number @returns {Hand} */
export const handOf = (game, number) =>
  game.hands[number - 1] ?? game.sides.map((_, side) => game.in_play[side] ?? BLANK_ENTRY);

/** @param {Game} game */
export function misdealsBefore({ deals, misdeals }) {
  const next = misdeals.map((each) => Math.min(...deals.filter((id) => id >= each)));
  return deals.map((id) => next.filter((each) => each === id).length);
}

/** @param {Game} game @param {number} number */
export function isUnbid(game, number) {
  const fresh = game.sides.every((side) => side.start_score === 0) && !game.start_hands;
  return game.rules.first_hand_unbid && number === 1 && fresh;
}
