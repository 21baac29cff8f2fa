// What the pad asks next, and what a key means as an answer. The pad asks for every bid, then for
// each nil bidder's own tricks, and then for the sides' tricks.
/** @import {Bid, Card, Hand} from "../scoring/types.js" */
/** @import {Pad, Question, Taps} from "./types.js" */
import { limits } from "../scoring/bidding.js";
import {
  biddingOrder,
  hasNil,
  hasPartners,
  isNil,
  isUnbid,
  seatNames,
  sideNames,
  tricksBid,
  tricksOf,
  won,
} from "../scoring/game.js";
import { deficitsBefore } from "../scoring/scorecard.js";
import { sum } from "../scoring/text.js";
import { hasBids } from "./slots.js";

/** This stands at a seat whose partner's bid is for both of them. */
export const TEAM = "team";

/** @param {Pad} pad @param {number} seat */
export const sideOf = (pad, seat) => seat % pad.sides.length;

/** @param {Pad} pad @param {number} side */
export const seatsOnSide = (pad, side) =>
  [...pad.seats.keys()].filter((s) => sideOf(pad, s) === side);

/** @param {Pad} pad @param {number} seat */
const partnerOf = (pad, seat) =>
  seatsOnSide(pad, sideOf(pad, seat)).find((other) => other !== seat);

/** The bids that have been tapped for these seats. @param {Taps} taps @param {number[]} seats */
export const bidsAt = (taps, seats) =>
  seats.flatMap((seat) => taps.bids[seat] ?? []).filter((bid) => bid !== TEAM);

/** @param {Card} card @param {number} number @param {Hand} hand @returns {Pad} */
export function padFor(card, number, hand) {
  const { game } = card;
  const allowed = deficitsBefore(card, number).map((behind) => limits(game, behind));
  const seats = seatNames(game);
  const bids = seats.map((_, seat) => {
    const given = hand[seat % hand.length].bids;
    return given.length ? (given[Math.floor(seat / hand.length)] ?? TEAM) : null;
  });
  return {
    seats,
    bids,
    sides: sideNames(game),
    limits: allowed,
    order: biddingOrder(game),
    tricks: tricksOf(game),
    unbid: isUnbid(game, number) && !hasBids(hand),
    teamBids: game.rules.bidding === "team" && hasPartners(game) && !allowed[0].nil_required,
  };
}

/** The taps that a hand opens with. A side gives one bid if the rules say so, or if it already has.
 * @param {Pad} pad @returns {Taps} */
export function noTaps(pad) {
  const team = pad.sides.map((_, side) => {
    const [first, second] = seatsOnSide(pad, side).map((seat) => pad.bids[seat]);
    return pad.teamBids || (second === TEAM && Number.isInteger(first));
  });
  return { bids: pad.bids, team, own: {}, won: {} };
}

/** There is no question once the hand is complete. @param {Pad} pad @param {Taps} taps */
export const nextQuestion = (pad, taps) =>
  nextBidQuestion(pad, taps) ?? countTricks(pad, taps).question;

/** @param {Pad} pad @param {Taps} taps @returns {Question | null} */
export function nextBidQuestion(pad, { bids, team, changing, nil }) {
  const hasNoBid = (/** @type {number} */ seat) => bids[seat] === null;
  const biddingWith = (/** @type {number} */ seat) =>
    team[sideOf(pad, seat)] ? seatsOnSide(pad, sideOf(pad, seat)) : [seat];
  const waiting = pad.order.flatMap(biddingWith).filter(hasNoBid);
  // A team's nil is followed by the partner's bid, even out of turn.
  const nilsPartner = waiting.find((each) => !biddingWith(each).every(hasNoBid));
  const seat = changing ?? nilsPartner ?? waiting[0];
  if (pad.unbid || seat === undefined) return null;
  const side = sideOf(pad, seat);
  const forTeam = team[side] && (changing === seat || biddingWith(seat).every(hasNoBid));
  const name = forTeam ? pad.sides[side] : pad.seats[seat];
  return { ...pad.limits[side], kind: nil ? "who" : "bid", seat, side, forTeam, name };
}

/** The next question about tricks, or else every count. A count with one possible answer is filled
 * in, and not asked. @param {Pad} pad @param {Taps} taps
 * @returns {{question: Question | null, own: Taps["own"], won: Taps["won"]}} */
function countTricks(pad, taps) {
  const nilSeats = pad.order.filter((seat) => isNil(taps.bids[seat] ?? 0));
  const own = { ...taps.own };
  let left = pad.tricks;
  for (const [index, seat] of nilSeats.entries()) {
    const isLastAtTable = index === pad.order.length - 1;
    if (!left || isLastAtTable) own[seat] = left;
    if (!(seat in own)) {
      const asked = { seat, side: sideOf(pad, seat), name: pad.seats[seat], low: 0, high: left };
      return { question: { kind: "own", ...asked }, own, won: taps.won };
    }
    left -= own[seat];
  }
  return { ...countSidesTricks(pad, taps, own), own };
}

/** A side's count includes its nil bidders' tricks, so those are the least that it can be.
 * @param {Pad} pad @param {Taps} taps @param {Taps["own"]} own
 * @returns {{question: Question | null, won: Taps["won"]}} */
function countSidesTricks(pad, taps, own) {
  const sides = [...pad.sides.keys()];
  const least = sides.map((side) => sum(seatsOnSide(pad, side).map((seat) => own[seat] ?? 0)));
  const counts = sides.map((side) => taps.won[side] ?? least[side]);
  const left = pad.tricks - sum(counts);
  const isOnlyNils = (/** @type {number} */ side) =>
    seatsOnSide(pad, side).every((seat) => isNil(taps.bids[seat] ?? 0));
  const uncounted = sides.filter((side) => !(side in taps.won) && !isOnlyNils(side));
  if (left && uncounted.length > 1) {
    const side = uncounted.find((each) => each === taps.side) ?? uncounted[0];
    const range = { low: least[side], high: least[side] + left };
    return {
      question: { kind: "won", seat: side, side, name: pad.sides[side], ...range },
      won: {},
    };
  }
  return {
    question: null,
    won: counts.map((n, side) => (uncounted.includes(side) ? n + left : n)),
  };
}

/** The recorded hand with the bids that are tapped, and with the tricks once they all are.
 * @param {Pad} pad @param {Taps} taps @param {Hand} recorded */
export function handFromTaps(pad, taps, recorded) {
  const counted = countTricks(pad, taps);
  const isComplete = !counted.question && !nextBidQuestion(pad, taps);
  return recorded.map((entry, side) => {
    const seats = seatsOnSide(pad, side);
    const bids = bidsAt(taps, seats);
    if (!isComplete) return { ...entry, bids, tricks: [] };
    const rest = counted.won[side] - sum(seats.map((seat) => counted.own[seat] ?? 0));
    if (bids.some(isNil)) {
      return { ...entry, bids, tricks: seats.map((seat) => counted.own[seat] ?? rest) };
    }
    // A file may give each partner's tricks, and those stand while their sum does.
    const isAsRecorded = entry.tricks.length && won(entry) === rest && !hasNil(entry);
    return { ...entry, bids, tricks: isAsRecorded ? entry.tricks : [rest] };
  });
}

/** The tricks that the bidder's partner has bid, or null while that bid is still to come.
 * @param {Pad} pad @param {Taps} taps @param {Question} question */
export function partnersBid(pad, taps, question) {
  const partner = partnerOf(pad, question.seat);
  if (question.forTeam || partner === undefined) return 0;
  const bid = taps.bids[partner];
  return bid === null || [bid, taps.bids[question.seat]].includes(TEAM) ? null : tricksBid(bid);
}

/** What a key means as an answer, or null if the rules forbid it.
 * @param {Pad} pad @param {Taps} taps @param {Question} question @param {number | "nil"} key
 * @returns {Bid | null} */
export function meaningOfKey(pad, taps, question, key) {
  if (question.kind === "who") return null;
  if (question.kind !== "bid") {
    return key !== "nil" && key >= question.low && key <= question.high ? key : null;
  }
  const limit = pad.limits[question.side];
  const isNilKey = key === "nil" || (key === 0 && !limit.zero);
  if (limit.nil_required && taps.bids[question.seat] === null) {
    const partners = taps.bids[partnerOf(pad, question.seat) ?? 0];
    if (partners !== null && isNil(partners) === isNilKey) return null;
  }
  return isNilKey ? nilBid(pad, taps, question) : numberBid(pad, taps, question, Number(key));
}

/** A nil is refused where it would leave the partner's bid below the side's minimum.
 * @param {Pad} pad @param {Taps} taps @param {Question} question */
function nilBid(pad, taps, question) {
  const limit = pad.limits[question.side];
  const hasPartner = !question.forTeam && partnerOf(pad, question.seat) !== undefined;
  const isTooLow = hasPartner && (partnersBid(pad, taps, question) ?? Infinity) < limit.low;
  if (isTooLow && !limit.nil_required) return null;
  if (taps.blind) return limit.blind_nil ? "blind nil" : null;
  return limit.nil ? "nil" : null;
}

/** @param {Pad} pad @param {Taps} taps @param {Question} question @param {number} key */
function numberBid(pad, taps, question, key) {
  const { low, high, blind_low, zero, nil, nil_required } = pad.limits[question.side];
  if (taps.blind) return blind_low && key >= blind_low && key <= high ? `blind ${key}` : null;
  const partners = nil_required ? 0 : partnersBid(pad, taps, question);
  if (partners !== null) return key + partners >= low && key + partners <= high ? key : null;
  const leastForPartner = zero || nil ? 0 : 1;
  return key + leastForPartner <= high ? key : null;
}

/** The taps after an answer. The answer to "who" is a seat.
 * @param {Pad} pad @param {Taps} taps @param {Question} question @param {Bid} value @returns {Taps} */
export function withAnswer(pad, taps, question, value) {
  const { kind, seat, side } = question;
  if (kind === "own") return { ...taps, own: { ...taps.own, [seat]: Number(value) } };
  if (kind === "won") return { ...taps, won: { ...taps.won, [side]: Number(value) } };
  if (question.forTeam && isNil(value)) return { ...taps, nil: value };
  const next = { bids: bidsAfter(pad, taps, question, value), team: taps.team, own: {}, won: {} };
  return pad.limits[side].nil_required ? withForcedBid(pad, next) : next;
}

/** A new bid clears any bid of its side that cannot stand beside it.
 * @param {Pad} pad @param {Taps} taps @param {Question} question @param {Bid} value */
function bidsAfter(pad, taps, question, value) {
  const bids = [...taps.bids];
  const seats = seatsOnSide(pad, question.side);
  if (question.kind === "who") {
    for (const seat of seats) bids[seat] = seat === value ? (taps.nil ?? null) : null;
  } else if (question.forTeam || (typeof value === "string" && !isNil(value))) {
    for (const seat of seats) bids[seat] = seat === seats[0] ? value : TEAM;
  } else {
    const wasOneBid = taps.bids[seats[1]] === TEAM;
    const needsOneNil = pad.limits[question.side].nil_required;
    for (const seat of seats) {
      if (wasOneBid || (needsOneNil && isNil(bids[seat] ?? 0) === isNil(value))) bids[seat] = null;
    }
    bids[question.seat] = value;
  }
  return bids;
}

/** Where one partner must bid nil, the next bid may have only one answer, which is then given.
 * @param {Pad} pad @param {Taps} taps */
function withForcedBid(pad, taps) {
  const question = nextBidQuestion(pad, taps);
  if (!question) return taps;
  const keys = /** @type {(number | "nil")[]} */ (["nil", ...Array(pad.tricks + 1).keys()]);
  const answers = [false, true].flatMap((blind) =>
    keys.flatMap((key) => meaningOfKey(pad, { ...taps, blind }, question, key) ?? []),
  );
  return new Set(answers).size === 1 ? withAnswer(pad, taps, question, answers[0]) : taps;
}

/** The taps without the bid that is given last, or null if there is no bid.
 * @param {Pad} pad @param {Taps} taps @returns {Taps | null} */
export function withoutLastBid(pad, { bids, team }) {
  const last = pad.order.findLast((seat) => bids[seat] !== null);
  if (last === undefined) return null;
  const partners = seatsOnSide(pad, sideOf(pad, last));
  const isOneBid = team[sideOf(pad, last)] || partners.some((seat) => bids[seat] === TEAM);
  const cleared = isOneBid ? partners : [last];
  const left = bids.map((bid, seat) => (cleared.includes(seat) ? null : bid));
  return { bids: left, team, own: {}, won: {} };
}
