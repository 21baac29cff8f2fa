// What the pad shows: the bids so far, the question, and the keys.
/** @import {Card} from "../../scoring/types.js" */
/** @import {Kept, Question} from "./types.js" */
/** @typedef {ReturnType<typeof turnOf> & {asked: Question, card: Card, isFix: boolean}} Turn */
/** @typedef {{isSet: boolean, wins: boolean, penalty: number} | null} Stake */
import { endingAfter } from "../../scoring/endings.js";
import { isNil, seatsClockwise, tricksBid, won } from "../../scoring/game.js";
import { now, scoreHand } from "../../scoring/scorecard.js";
import { has } from "../../scoring/scorer.js";
import { capital, figure, sum } from "../../scoring/text.js";
import { shortNames, shortSides } from "../../words/sheet.js";
import { viewOf } from "./outbox.js";
import * as ask from "./questions.js";
import { turnOf } from "./taps.js";

const USUAL_KEYS = 13;
const NAME_ROOM = 18; // In letters, so that the verb after a long name still shows.

/** `isLast` says that the clock has run out. @param {Kept} kept */
export function padOf(kept, isLast = false) {
  const { asked, ...rest } = turnOf(kept);
  if (!asked) return null;
  let { card } = viewOf(kept);
  if (isLast && !kept.fix) card = { ...card, game: { ...card.game, last_hand: rest.number } };
  const turn = { ...rest, asked, card, isFix: !!kept.fix };
  const { pad, taps } = turn;
  const sides = shortSides(card.game);
  const isOfSide = asked.forTeam || asked.kind === "won";
  const name = isOfSide ? sides[asked.side] : shortNames(pad.seats, NAME_ROOM)[asked.seat];
  const tricksFor = `${capital(card.game.rules.trick_word)} for ${name}`;
  const [question, hint] = {
    bid: [`${name} ${asked.forTeam ? "bid" : "bids"}`, bidsSoFar(turn)],
    who: [`Whose ${taps.nil}?`, asked.name],
    own: [tricksFor, `Bid ${taps.bids[asked.seat]}: their own only`],
    won: [tricksFor, ""],
  }[asked.kind];
  const { blind_nil, blind_low } = pad.limits[asked.side];
  const partners = asked.kind === "who" ? ask.seatsOf(pad, asked.side) : [];
  return {
    ...{ question, hint, kind: asked.kind, side: asked.side },
    announcement: `${question}. ${hint}`,
    mayGoBlind: asked.kind === "bid" && !!(blind_nil || blind_low || taps.blind),
    isBlind: !!taps.blind,
    seats: seatsShown(turn, sides),
    sides: asked.kind === "won" ? sides.map((name, side) => contract(turn, name, side)) : [],
    who: partners.map((seat) => ({ seat, name: pad.seats[seat] })),
    keys: keysOf(turn),
  };
}

/** @param {Turn} turn @param {string[]} sides */
function seatsShown({ card, pad, taps, asked, isFix }, sides) {
  const names = shortNames(pad.seats, pad.seats.length > 4 ? 5 : 8);
  const dealer = pad.order[pad.order.length - 1];
  return seatsClockwise(card.game).flatMap((seat) => {
    const side = ask.sideOf(pad, seat);
    const mine = taps.team[side] ? ask.seatsOf(pad, side) : [seat];
    if (seat !== mine[0]) return [];
    const bids = mine.flatMap((each) => taps.bids[each] ?? []).filter((bid) => bid !== ask.TEAM);
    const isAsked = (asked.kind === "bid" || asked.kind === "who") && mine.includes(asked.seat);
    const deals = !isFix && mine.includes(dealer) && (mine[1] ? `${names[dealer]} deals` : "deals");
    const bid =
      taps.bids[seat] === ask.TEAM ? "–" : bids.map((each) => capital(`${each}`)).join("+");
    const text = bid || (isAsked ? "?" : deals || "·");
    const name = taps.team[side] ? sides[side] : names[seat];
    return { seat, side, name, text, isAsked, hasBid: !!bid };
  });
}

/** @param {Turn} turn @param {string} name @param {number} side */
function contract({ pad, taps, asked }, name, side) {
  const bids = ask.seatsOf(pad, side).map((seat) => taps.bids[seat] ?? 0);
  const given = bids.filter((bid) => bid !== ask.TEAM);
  const [isAsked, isNilOnly] = [side === asked.side, given.every(isNil)];
  let said = pad.unbid ? "no bid" : `bid ${sum(given.map(tricksBid))}`;
  if (isAsked && asked.low) said += `, with the nil’s ${asked.low}`;
  if (isNilOnly) said = "nil";
  if (side in taps.won) said = `took ${taps.won[side]}`;
  return { name, said, isAsked, isNilOnly };
}

/** @param {Turn} turn */
function bidsSoFar({ card, pad, taps }) {
  const given = taps.bids.flatMap((bid) => (bid === null || bid === ask.TEAM ? [] : bid));
  const bid = sum(given.map(tricksBid));
  if (!given.length) return `${pad.seats[pad.order[pad.order.length - 1]]} deals`;
  return bid > pad.tricks
    ? `${bid} bid: someone will be set`
    : `${bid} of ${pad.tricks} ${card.game.rules.trick_word} bid`;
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

/** For each kind of question, the words that its keys have. A later entry for a key wins.
 * @type {Record<Question["kind"], (turn: Turn, stakes: Stake[]) => [number, string][]>} */
const WORDS = {
  who: () => [],
  own: () => [[0, "made"]],
  bid({ card, pad, taps, asked }) {
    const partner = taps.blind ? 0 : ask.partnersBid(pad, taps, asked);
    const ten = (card.game.rules.ten_bid_win ?? 0) * (taps.blind ? 2 : 1);
    return [[10 - (partner ?? 99), ten > 100 ? `${ten}` : ""]];
  },
  // A word stands only where something begins to happen.
  won({ pad, asked, was, isFix }, stakes) {
    const made = stakes.findIndex((stake) => stake && !stake.isSet);
    const hasContract = !pad.unbid && (stakes[made - 1] || asked.low);
    /** @param {"wins" | "penalty"} what @param {(stake: NonNullable<Stake>) => string} word @returns {[number, string][]} */
    const begins = (what, word) =>
      stakes.flatMap((stake, key) =>
        stake?.[what] && stake[what] !== stakes[key - 1]?.[what] ? [[key, word(stake)]] : [],
      );
    return [
      [hasContract ? made : -1, "bid"],
      ...begins("penalty", (stake) => figure(stake.penalty)),
      ...begins("wins", () => "wins"),
      [isFix ? won(was[asked.side]) : -1, "was"],
    ];
  },
};

/** By each key's `data-key`. One that is not here is hidden. @param {Turn} turn */
function keysOf(turn) {
  const { pad, taps, asked } = turn;
  const numbers = [...Array(Math.max(pad.tricks, USUAL_KEYS) + 1).keys()];
  const stakes = numbers.map((key) => stakeOf(turn, key));
  const words = new Map(WORDS[asked.kind](turn, stakes));
  const made = stakes.findIndex((stake) => stake && !stake.isSet);
  const { nil, blind_nil, zero } = pad.limits[asked.side];
  const isBid = asked.kind === "bid" || asked.kind === "who";
  const isNilWide = isBid && (nil || blind_nil) && !zero; // It takes the place of the 0.
  const nilLook = isNilWide ? "wide" : isBid ? "" : "gap";
  const keys = [...numbers.slice(+isNilWide), /** @type {const} */ ("nil")].map((key) => {
    const isOffered = ask.meaning(pad, taps, asked, key) !== null;
    const word = (isOffered && words.get(+key)) || "";
    const mark = key === made && word ? "mark" : "";
    const look = key === "nil" ? nilLook : stakes[key]?.isSet ? "set" : mark;
    return /** @type {const} */ ([`${key}`, { isOffered, word, look }]);
  });
  return Object.fromEntries(keys);
}
