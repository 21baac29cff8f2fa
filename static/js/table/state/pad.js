// What the pad shows: the bids so far, the question, and the keys.
/** @import {Question} from "../../game/types.js" */
/** @import {turnOf} from "../../game/taps.js" */
/** @typedef {ReturnType<typeof turnOf> & {asked: Question, isFix: boolean}} Turn */
/** @typedef {{isSet: boolean, wins: boolean, penalty: number} | null} Stake */
import * as ask from "../../game/questions.js";
import { endingAfter } from "../../scoring/endings.js";
import { isNil, seatsClockwise, tricksBid, won } from "../../scoring/game.js";
import { now, scoreHand } from "../../scoring/scorecard.js";
import { has } from "../../scoring/scorer.js";
import { capital, figure, sum } from "../../scoring/text.js";
import { spare } from "../../words/needs.js";
import { shortNames, shortSides } from "./names.js";

const USUAL_KEYS = 13;

/** `isLate` says that the clock has run out.
 * @param {ReturnType<typeof turnOf>} open @param {boolean} isFix @param {boolean} isLate */
export function padOf(open, isFix, isLate) {
  const { pad, taps, asked, number } = open;
  if (!asked) return null;
  const game = isLate && !isFix ? { ...open.card.game, last_hand: number } : open.card.game;
  const turn = { ...open, asked, card: { ...open.card, game }, isFix };
  const sides = shortSides(game);
  const name =
    asked.forTeam || asked.kind === "won" ? sides[asked.side] : shortNames(pad.seats)[asked.seat];
  const tricksFor = `${capital(game.rules.trick_word)} for ${name}`;
  const { blind_nil, blind_low } = pad.limits[asked.side];
  const partners = asked.kind === "who" ? ask.seatsOf(pad, asked.side) : [];
  return {
    kind: asked.kind,
    side: asked.side,
    question: {
      bid: `${name} ${asked.forTeam ? "bid" : "bids"}`,
      who: `Whose ${taps.nil}?`,
      own: tricksFor,
      won: tricksFor,
    }[asked.kind],
    hint: hintOf(turn),
    // From one bid to the next is no new turn, since neighbours often bid the same.
    turn: `${number} ${asked.kind} ${asked.kind === "bid" ? "" : asked.seat}`,
    mayGoBlind: asked.kind === "bid" && !!(blind_nil || blind_low || taps.blind),
    isBlind: !!taps.blind,
    seats: pad.unbid ? [] : seatsShown(turn, sides),
    sides: asked.kind === "won" ? sides.map((each, side) => contract(turn, each, side)) : [],
    who: partners.map((seat) => ({ seat, name: pad.seats[seat] })),
    keys: keysOf(turn),
  };
}

/** @param {Turn} turn */
function hintOf({ card, pad, taps, asked, isFix }) {
  const { game } = card;
  const word = game.rules.trick_word;
  const dealer = `${pad.seats[pad.order[pad.order.length - 1]]} deals`;
  if (asked.kind === "who") return asked.name;
  if (asked.kind !== "bid") {
    const open = pad.sides.length - Object.keys(taps.won).length;
    let whose = open > 2 ? "The last side gets the rest" : "One side is enough";
    if (asked.kind === "own") whose = `Only the nil’s own ${word}`;
    return [whose, isFix ? "" : spare(card) || dealer].filter(Boolean).join(" · ");
  }
  const given = taps.bids.flatMap((bid) => (bid === null || bid === ask.TEAM ? [] : bid));
  const bid = sum(given.map(tricksBid));
  if (bid > pad.tricks) return `${bid} bid: someone will be set`;
  if (given.length) return `${bid} of ${pad.tricks} ${word} bid`;
  const counts = game.hands[game.hands.length - 1]?.map(won);
  if (!counts) return dealer;
  return `${capital(word)} are in: ${shortSides(game)
    .map((name, side) => `${name} ${counts[side]}`)
    .join(", ")}`;
}

/** @param {Turn} turn @param {string[]} sides */
function seatsShown({ card, pad, taps, asked, isFix }, sides) {
  const names = shortNames(pad.seats);
  const dealer = pad.order[pad.order.length - 1];
  return seatsClockwise(card.game).flatMap((seat) => {
    const side = ask.sideOf(pad, seat);
    const seats = taps.team[side] ? ask.seatsOf(pad, side) : [seat];
    if (seat !== seats[0]) return [];
    const bids = seats.flatMap((each) => taps.bids[each] ?? []).filter((bid) => bid !== ask.TEAM);
    const bid =
      taps.bids[seat] === ask.TEAM ? "–" : bids.map((each) => capital(`${each}`)).join("+");
    const isAsked = (asked.kind === "bid" || asked.kind === "who") && seats.includes(asked.seat);
    let text = "·";
    if (!isFix && seats.includes(dealer)) text = seats[1] ? `${names[dealer]} deals` : "deals";
    if (isAsked) text = "?";
    const name = taps.team[side] ? sides[side] : names[seat];
    return { seat, side, name, text: bid || text, isAsked, hasBid: !!bid };
  });
}

/** @param {Turn} turn @param {string} name @param {number} side */
function contract({ pad, taps, asked }, name, side) {
  const bids = ask.seatsOf(pad, side).map((seat) => taps.bids[seat] ?? 0);
  const given = bids.filter((bid) => bid !== ask.TEAM);
  const isAsked = side === asked.side;
  const isNilOnly = given.every(isNil);
  let said = pad.unbid ? "no bid" : `bid ${sum(given.map(tricksBid))}`;
  if (isAsked && asked.low) said += `, with the nil’s ${asked.low}`;
  if (isNilOnly) said = "nil";
  if (side in taps.won) said = `took ${taps.won[side]}`;
  return { name, said, isAsked, isNilOnly };
}

/** What one count of tricks would do to the side that is asked. @param {Turn} turn @param {number} key @returns {Stake} */
function stakeOf({ card, pad, taps, asked, was, number }, key) {
  if (asked.kind !== "won" || key < asked.low || key > asked.high) return null;
  let after = ask.answer(pad, taps, asked, key);
  const isLast = !ask.question(pad, after);
  for (let next = ask.question(pad, after); next; next = ask.question(pad, after)) {
    after = ask.answer(pad, after, next, next.low);
  }
  const hand = ask.tappedHand(pad, after, was);
  const row = scoreHand(card.game, hand, card.rows[number - 1] ?? now(card));
  const penalty = row[asked.side].lines.find((line) => line.kind === "bag_penalty");
  const wins = isLast && endingAfter(card.game, number, hand, row)?.winner === asked.side;
  return { isSet: has(row[asked.side], "set"), wins, penalty: penalty?.points ?? 0 };
}

/** The word under a key. One stands only where something begins to happen.
 * @param {Turn} turn @param {Stake[]} stakes @param {number} key */
function wordOn({ card, pad, taps, asked, was, isFix }, stakes, key) {
  if (asked.kind === "own") return key === 0 ? "made" : "";
  if (asked.kind === "bid") {
    const partner = taps.blind ? 0 : ask.partnersBid(pad, taps, asked);
    const ten = (card.game.rules.ten_bid_win ?? 0) * (taps.blind ? 2 : 1);
    return partner !== null && key + partner === 10 && ten > 100 ? `${ten}` : "";
  }
  const stake = stakes[key];
  const below = stakes[key - 1];
  if (isFix && key === won(was[asked.side])) return "was";
  if (stake?.wins && !below?.wins) return "wins";
  if (stake?.penalty && stake.penalty !== below?.penalty) return figure(stake.penalty);
  const hasContract = !pad.unbid && (below || asked.low);
  return hasContract && key === firstMade(stakes) ? "bid" : "";
}

const firstMade = (/** @type {Stake[]} */ stakes) =>
  stakes.findIndex((stake) => stake && !stake.isSet);

/** By each key's `data-key`. One that is not here is hidden. @param {Turn} turn */
function keysOf(turn) {
  const { pad, taps, asked } = turn;
  const numbers = [...Array(Math.max(pad.tricks, USUAL_KEYS) + 1).keys()];
  const stakes = numbers.map((key) => stakeOf(turn, key));
  const offers = (/** @type {number | "nil"} */ key) => ask.meaning(pad, taps, asked, key) !== null;
  /** @type {Record<string, {isOffered: boolean, word: string, look: string}>} */
  const keys = { nil: { isOffered: offers("nil"), word: "", look: "" } };
  for (const key of numbers) {
    const word = offers(key) ? wordOn(turn, stakes, key) : "";
    const mark = word && key === firstMade(stakes) ? "mark" : "";
    keys[key] = { isOffered: offers(key), word, look: stakes[key]?.isSet ? "set" : mark };
  }
  const { nil, blind_nil, zero } = pad.limits[asked.side];
  if (asked.kind === "own" || asked.kind === "won") {
    keys.nil.look = "gap";
  } else if ((nil || blind_nil) && !zero) {
    keys.nil.look = "wide";
    delete keys[0];
  }
  return keys;
}
