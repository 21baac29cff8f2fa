// What the pad asks next, and what a tap means.
/** @import {Bid, Card, Hand} from "../scoring/types.js" */
/** @import {Pad, Question, Taps} from "./types.js" */
import { limits } from "../scoring/bidding.js";
import * as table from "../scoring/game.js";
import { deficitsBefore } from "../scoring/scorecard.js";
import { sum } from "../scoring/text.js";

const { isNil, tricksBid } = table;
export const TEAM = "team"; // At a seat whose partner's bid stands for both.

/** @param {Pad} pad @param {number} seat */
export const sideOf = (pad, seat) => seat % pad.sides.length;

/** @param {Pad} pad @param {number} side */
export const seatsOf = (pad, side) => [...pad.seats.keys()].filter((s) => sideOf(pad, s) === side);

/** @param {Pad} pad @param {number} seat */
const partnerOf = (pad, seat) => seatsOf(pad, sideOf(pad, seat)).find((other) => other !== seat);

/** @param {Card} card @param {number} number @param {Hand} hand @returns {Pad} */
export function padFor(card, number, hand) {
  const { game } = card;
  const allowed = deficitsBefore(card, number).map((behind) => limits(game, behind));
  const seats = table.seatNames(game);
  const bids = seats.map((_, seat) => {
    const given = hand[seat % hand.length].bids;
    return given.length ? (given[Math.floor(seat / hand.length)] ?? TEAM) : null;
  });
  return {
    seats,
    bids,
    sides: table.sideNames(game),
    limits: allowed,
    order: table.biddingOrder(game),
    tricks: table.tricksOf(game),
    unbid: table.isUnbid(game, number) && !hand[0].bids.length,
    teamBids: game.rules.bidding === "team" && table.hasPartners(game) && !allowed[0].nil_required,
  };
}

/** Whether each side gives one bid: by the rules, or since that is how it bid.
 * @param {Pad} pad @param {Pad["bids"]} bids */
const givesOneBid = (pad, bids) =>
  pad.sides.map((_, side) => {
    const [first, second] = seatsOf(pad, side).map((seat) => bids[seat]);
    return pad.teamBids || (second === TEAM && Number.isInteger(first));
  });

/** @param {Pad} pad @returns {Taps} */
export const untapped = (pad) => ({
  bids: pad.bids,
  team: givesOneBid(pad, pad.bids),
  own: {},
  won: {},
});

/** Null once the hand is complete. @param {Pad} pad @param {Taps} taps */
export const question = (pad, taps) => bidQuestion(pad, taps) ?? countTricks(pad, taps).asked;

/** @param {Pad} pad @param {Taps} taps @returns {Question | null} */
export function bidQuestion(pad, { bids, team, changing, nil }) {
  const isOpen = (/** @type {number} */ seat) => bids[seat] === null;
  const turn = (/** @type {number} */ seat) =>
    team[sideOf(pad, seat)] ? seatsOf(pad, sideOf(pad, seat)) : [seat];
  const open = pad.order.flatMap(turn).filter(isOpen);
  // A team's nil is followed by the partner's bid, even out of turn.
  const seat = changing ?? open.find((each) => !turn(each).every(isOpen)) ?? open[0];
  if (pad.unbid || seat === undefined) return null;
  const side = sideOf(pad, seat);
  const forTeam = team[side] && (changing === seat || turn(seat).every(isOpen));
  const name = forTeam ? pad.sides[side] : pad.seats[seat];
  return { ...pad.limits[side], kind: nil ? "who" : "bid", seat, side, forTeam, name };
}

/**
 * Nil bidders' own tricks, then each side's. A count with one possible answer is not asked.
 * @param {Pad} pad @param {Taps} taps
 * @returns {{asked: Question | null, own: Taps["own"], won: Taps["won"]}}
 */
function countTricks(pad, taps) {
  const own = { ...taps.own };
  const won = { ...taps.won };
  const nils = pad.order.filter((seat) => isNil(taps.bids[seat] ?? 0));
  const sides = [...pad.sides.keys()];
  const counted = sides.filter((side) => seatsOf(pad, side).some((seat) => !nils.includes(seat)));
  let left = pad.tricks;
  for (const seat of nils) {
    if (!left || (!counted.length && seat === nils.at(-1))) own[seat] = left;
    const asked = { seat, side: sideOf(pad, seat), name: pad.seats[seat], low: 0, high: left };
    if (!(seat in own)) return { asked: { kind: "own", ...asked }, own, won };
    left -= own[seat];
  }
  const least = sides.map((side) => sum(seatsOf(pad, side).map((seat) => own[seat] ?? 0)));
  left -= sum(sides.map((side) => (won[side] ?? least[side]) - least[side]));
  const open = counted.filter((side) => !(side in won));
  if (left && open.length > 1) {
    const side = open.find((each) => each === taps.side) ?? open[0];
    const name = pad.sides[side];
    const low = least[side];
    return { asked: { kind: "won", seat: side, side, name, low, high: low + left }, own, won };
  }
  for (const side of sides) won[side] ??= least[side] + (open.includes(side) ? left : 0);
  return { asked: null, own, won };
}

/** The hand with the bids tapped, and the tricks once all are. @param {Pad} pad @param {Taps} taps @param {Hand} was */
export function tappedHand(pad, taps, was) {
  const { asked, own, won } = countTricks(pad, taps);
  return was.map((entry, side) => {
    const seats = seatsOf(pad, side);
    const bids = seats.flatMap((seat) => taps.bids[seat] ?? []).filter((bid) => bid !== TEAM);
    if (asked || bidQuestion(pad, taps)) return { ...entry, bids, tricks: [] };
    const rest = won[side] - sum(seats.map((seat) => own[seat] ?? 0));
    if (bids.some(isNil)) return { ...entry, bids, tricks: seats.map((seat) => own[seat] ?? rest) };
    const stands = entry.tricks.length && table.won(entry) === rest && !table.hasNil(entry);
    return { ...entry, bids, tricks: stands ? entry.tricks : [rest] };
  });
}

/** The tricks that the partner has bid, or null while that is to come. @param {Pad} pad @param {Taps} taps @param {Question} asked */
export function partnersBid(pad, taps, asked) {
  const partner = partnerOf(pad, asked.seat);
  if (asked.forTeam || partner === undefined) return 0;
  const bid = taps.bids[partner];
  return bid === null || [bid, taps.bids[asked.seat]].includes(TEAM) ? null : tricksBid(bid);
}

/**
 * What a key means as an answer, or null if the rules forbid it.
 * @param {Pad} pad @param {Taps} taps @param {Question} asked @param {number | "nil"} key
 * @returns {Bid | null}
 */
export function meaning(pad, taps, asked, key) {
  const within = (/** @type {number} */ n, low = asked.low) => n >= low && n <= asked.high;
  if (asked.kind === "who") return null;
  if (asked.kind !== "bid") return key !== "nil" && within(key) ? key : null;
  const limit = pad.limits[asked.side];
  const partner = asked.forTeam ? undefined : partnerOf(pad, asked.seat);
  const others = limit.nil_required ? 0 : partnersBid(pad, taps, asked);
  const isNilKey = key === "nil" || (key === 0 && !limit.zero);
  if (limit.nil_required && taps.bids[asked.seat] === null) {
    const theirs = taps.bids[partner ?? 0];
    if (theirs !== null && isNil(theirs) === isNilKey) return null;
  }
  if (isNilKey) {
    const strands = partner !== undefined && !limit.nil_required && (others ?? 99) < limit.low;
    if (strands || !(taps.blind ? limit.blind_nil : limit.nil)) return null;
    return taps.blind ? "blind nil" : "nil";
  }
  if (taps.blind) return limit.blind_low && within(+key, limit.blind_low) ? `blind ${key}` : null;
  if (others === null) return within(+key + (limit.zero || limit.nil ? 0 : 1), 0) ? key : null;
  return within(+key + others) ? key : null;
}

/** The taps after an answer. To "who", that is a seat. @param {Pad} pad @param {Taps} taps @param {Question} asked @param {Bid} value @returns {Taps} */
export function answer(pad, taps, asked, value) {
  if (asked.kind === "own") return { ...taps, own: { ...taps.own, [asked.seat]: +value } };
  if (asked.kind === "won") return { ...taps, won: { ...taps.won, [asked.side]: +value } };
  if (asked.forTeam && isNil(value)) return { ...taps, nil: value };

  const bids = [...taps.bids];
  const seats = seatsOf(pad, asked.side);
  const mustPair = pad.limits[asked.side].nil_required;
  const isOneBid = asked.kind === "bid" && (asked.forTeam || /blind \d/.test(`${value}`));
  for (const seat of seats) {
    const clashes = mustPair && isNil(taps.bids[seat] ?? 0) === isNil(value);
    if (isOneBid) bids[seat] = seat === seats[0] ? value : TEAM;
    else if (asked.kind === "who" || taps.bids[seats[1]] === TEAM || clashes) bids[seat] = null;
  }
  if (asked.kind === "who") bids[+value] = taps.nil ?? null;
  else if (!isOneBid) bids[asked.seat] = value;
  const after = { bids, team: taps.team, own: {}, won: {} };

  const next = mustPair ? bidQuestion(pad, after) : null;
  if (!next) return after;
  const keys = /** @type {(number | "nil")[]} */ (["nil", ...Array(pad.tricks + 1).keys()]);
  const meanings = [false, true].flatMap((blind) =>
    keys.flatMap((key) => meaning(pad, { ...after, blind }, next, key) ?? []),
  );
  return new Set(meanings).size === 1 ? answer(pad, after, next, meanings[0]) : after;
}

/** @param {Question} asked */
export const whatIsAsked = ({ kind, name }, word = "tricks") =>
  `the ${kind === "own" || kind === "won" ? word : "bid"} for ${name}`;

/** The taps without the bid that is given last, or null if there is none.
 * @param {Pad} pad @param {Taps} taps @returns {Taps | null} */
export function withoutLastBid(pad, { bids, team }) {
  const last = pad.order.findLast((seat) => bids[seat] !== null);
  if (last === undefined) return null;
  const side = seatsOf(pad, sideOf(pad, last));
  const isOneBid = team[sideOf(pad, last)] || side.some((seat) => bids[seat] === TEAM);
  const seats = isOneBid ? side : [last];
  return {
    bids: bids.map((bid, seat) => (seats.includes(seat) ? null : bid)),
    team,
    own: {},
    won: {},
  };
}
