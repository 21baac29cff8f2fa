// What the pad shows: the bids so far, the question, and the keys.
/** @import {Card} from "../../scoring/types.js" */
/** @import {Question} from "../../game/types.js" */
/** @import {openHandOf} from "../../game/taps.js" */
/** @typedef {ReturnType<typeof openHandOf>} OpenHand */
/** @typedef {OpenHand & {question: Question, isCorrection: boolean}} Asking */
/** @typedef {{isSet: boolean, penalty: number, ending: "wins" | "loses" | ""}} Outcome */
import {
  bidsAt,
  handFromTaps,
  meaningOfKey,
  nextQuestion,
  partnersBid,
  seatsOnSide,
  sideOf,
  TEAM,
  withAnswer,
} from "../../game/pad.js";
import { endingAfter } from "../../scoring/endings.js";
import { handOf, isNil, onSheet, seatsClockwise, tricksBid, won } from "../../scoring/game.js";
import { now, played, scoreHand } from "../../scoring/scorecard.js";
import { has, TEN_BID } from "../../scoring/scorer.js";
import { capital, figure, sum } from "../../scoring/text.js";
import { spare } from "../../words/needs.js";
import { callOuts, result } from "../../words/wording.js";
import { shortNames, shortSides } from "./names.js";

const USUAL_KEYS = 13;

/** @param {OpenHand} openHand @param {boolean} isCorrection @param {boolean} isLastByClock */
export function padOf(openHand, isCorrection, isLastByClock) {
  const { card, pad, taps, question, number } = openHand;
  if (!question) return null;
  const game = isLastByClock && !isCorrection ? { ...card.game, last_hand: number } : card.game;
  const asking = { ...openHand, question, card: { ...card, game }, isCorrection };
  const { kind, side } = question;
  const { blind_nil, blind_low } = pad.limits[side];
  const bidders = pad.unbid ? [] : biddersOf(asking);
  // While a side's tricks are asked, a bidder who is a whole side is on the pad as that side.
  const shownBidders = bidders.filter((bidder) => kind !== "won" || !bidder.isWholeSide);
  const partners = kind === "who" ? seatsOnSide(pad, side) : [];
  return {
    kind,
    side,
    question: questionInWords(asking),
    hint: hintOf(asking),
    // From one bid to the next is no new turn, since neighbours often bid the same.
    turn: `${number} ${kind} ${kind === "bid" ? "" : question.seat}`,
    mayGoBlind: kind === "bid" && !!(blind_nil || blind_low || taps.blind),
    isBlind: !!taps.blind,
    seats: shownBidders,
    seatToRebid: bidders.find((bidder) => !shownBidders.includes(bidder))?.seat,
    sides: kind === "won" ? pad.sides.map((_, each) => sideButton(asking, each)) : [],
    who: partners.map((seat) => ({ seat, name: pad.seats[seat] })),
    keys: keysOf(asking),
  };
}

/** The card that takes the keys' place when a hand has just been scored. @param {Card} card */
export function scoredOf(card) {
  const { game } = card;
  const hand = handOf(game, played(card));
  return {
    title: `Hand ${onSheet(game, played(card))} scored`,
    sides: shortSides(game).map((name, side) => ({
      name,
      took: `took ${won(hand[side])}`,
      points: result(now(card)[side].lines),
    })),
    callOuts: callOuts(card),
  };
}

/** @param {Asking} asking */
function questionInWords({ card, pad, taps, question }) {
  const { kind, forTeam, side, seat } = question;
  if (kind === "who") return `Whose ${taps.nil}?`;
  const name =
    forTeam || kind === "won" ? shortSides(card.game)[side] : shortNames(pad.seats)[seat];
  if (kind === "bid") return `${name} ${forTeam ? "bid" : "bids"}`;
  return `${capital(card.game.rules.trick_word)} for ${name}`;
}

/** @param {Asking} asking */
function hintOf({ card, pad, taps, question, isCorrection }) {
  const tricks = card.game.rules.trick_word;
  const dealer = `${pad.seats[pad.order[pad.order.length - 1]]} deals`;
  if (question.kind === "who") return question.name;
  if (question.kind !== "bid") {
    const uncounted = pad.sides.length - Object.keys(taps.won).length;
    let whose = uncounted > 2 ? "The last side gets the rest" : "One side is enough";
    if (question.kind === "own") whose = `Only this player’s own ${tricks}`;
    return [whose, isCorrection ? "" : spare(card) || dealer].filter(Boolean).join(" · ");
  }
  const given = bidsAt(taps, pad.order);
  const total = sum(given.map(tricksBid));
  if (total > pad.tricks) return `${total} bid: someone will be set`;
  return given.length ? `${total} of ${pad.tricks} ${tricks} bid` : dealer;
}

/** A button for each player, or for each team that gives one bid. @param {Asking} asking */
function biddersOf({ card, pad, taps, question, isCorrection }) {
  const names = shortNames(pad.seats);
  const sideNames = shortSides(card.game);
  const dealer = pad.order[pad.order.length - 1];
  return seatsClockwise(card.game).flatMap((seat) => {
    const side = sideOf(pad, seat);
    const seats = taps.team[side] ? seatsOnSide(pad, side) : [seat];
    if (seat !== seats[0]) return [];
    const bids = bidsAt(taps, seats).map((bid) => capital(`${bid}`));
    const bid = taps.bids[seat] === TEAM ? "–" : bids.join("+");
    const isAsked = ["bid", "who"].includes(question.kind) && seats.includes(question.seat);
    let text = "·";
    if (!isCorrection && seats.includes(dealer))
      text = seats[1] ? `${names[dealer]} deals` : "deals";
    if (isAsked) text = "?";
    const name = taps.team[side] ? sideNames[side] : names[seat];
    const isWholeSide = seats.length === seatsOnSide(pad, side).length;
    return { seat, side, name, text: bid || text, isAsked, hasBid: !!bid, isWholeSide };
  });
}

/** @param {Asking} asking @param {number} side */
function sideButton({ card, pad, taps, question }, side) {
  const bids = bidsAt(taps, seatsOnSide(pad, side));
  const isAsked = side === question.side;
  const isNilOnly = !pad.unbid && bids.every(isNil);
  let said = pad.unbid ? "no bid" : `bid ${sum(bids.map(tricksBid))}`;
  if (isAsked && question.low) said += `, with the nil’s ${question.low}`;
  if (isNilOnly) said = "nil";
  if (side in taps.won) said = `took ${taps.won[side]}`;
  return { name: shortSides(card.game)[side], said, isAsked, isNilOnly };
}

/** The keys by their `data-key`. A key that is not here is hidden. @param {Asking} asking */
function keysOf(asking) {
  const { card, pad, taps, question } = asking;
  const numbers = [...Array(Math.max(pad.tricks, USUAL_KEYS) + 1).keys()];
  const outcomes = numbers.map((key) => outcomeOf(asking, key));
  /** @param {number | "nil"} key */
  const isOffered = (key) => meaningOfKey(pad, taps, question, key) !== null;
  /** @type {Record<string, {isOffered: boolean, word: string, look: string, isLoss?: boolean}>} */
  const keys = { nil: { isOffered: isOffered("nil"), word: "", look: "" } };
  for (const key of numbers) {
    const word = isOffered(key) ? wordOnKey(asking, outcomes, key) : "";
    const mark = word && key === leastThatMakes(outcomes) ? "mark" : "";
    const { isSet, penalty, ending } = outcomes[key] ?? {};
    const isLoss = ending ? ending === "loses" : !!penalty;
    keys[key] = { isOffered: isOffered(key), word, look: isSet ? "set" : mark, isLoss };
  }
  const { nil, blind_nil, zero } = pad.limits[question.side];
  const hasNoNil = !nil && card.game.rules.blind_nil_win === null;
  if (hasNoNil || question.kind === "own" || question.kind === "won") {
    keys.nil.look = "gap";
  } else if ((nil || blind_nil) && !zero) {
    keys.nil.look = "wide";
    delete keys[0];
  }
  return keys;
}

/** What one count of tricks would do to the side that is asked.
 * @param {Asking} asking @param {number} key @returns {Outcome | null} */
function outcomeOf({ card, pad, taps, question, recorded, number }, key) {
  if (question.kind !== "won" || key < question.low || key > question.high) return null;
  let after = withAnswer(pad, taps, question, key);
  const completesHand = !nextQuestion(pad, after);
  // The other sides' counts do not change this side's score, so any will do.
  for (let next = nextQuestion(pad, after); next; next = nextQuestion(pad, after)) {
    after = withAnswer(pad, after, next, next.low);
  }
  const hand = handFromTaps(pad, after, recorded);
  const row = scoreHand(card.game, hand, card.rows[number - 1] ?? now(card));
  const ending = completesHand && endingAfter(card.game, number, hand, row);
  const verdict = ending && ending.winner === question.side ? "wins" : "loses";
  return {
    isSet: has(row[question.side], "set"),
    penalty: row[question.side].lines.find((line) => line.kind === "bag_penalty")?.points ?? 0,
    ending: ending ? verdict : "",
  };
}

/** Every key that would end the game says so. Any other word stands only where something begins.
 * @param {Asking} asking @param {(Outcome | null)[]} outcomes @param {number} key */
function wordOnKey({ card, pad, taps, question, recorded, isCorrection }, outcomes, key) {
  if (question.kind === "own") return key === 0 ? "made" : "";
  if (question.kind === "bid") {
    const partners = taps.blind ? 0 : partnersBid(pad, taps, question);
    const bonus = (card.game.rules.ten_bid_win ?? 0) * (taps.blind ? 2 : 1);
    return partners !== null && key + partners === TEN_BID && bonus > 100 ? `${bonus}` : "";
  }
  const [below, outcome] = [outcomes[key - 1], outcomes[key]];
  if (isCorrection && key === won(recorded[question.side])) return "was";
  if (outcome?.ending) return outcome.ending;
  if (outcome?.penalty && outcome.penalty !== below?.penalty) return figure(outcome.penalty);
  const hasContract = !pad.unbid && (below || question.low);
  return hasContract && key === leastThatMakes(outcomes) ? "bid" : "";
}

/** @param {(Outcome | null)[]} outcomes */
const leastThatMakes = (outcomes) => outcomes.findIndex((outcome) => outcome && !outcome.isSet);
