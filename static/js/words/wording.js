/** @import {Card, Entry, Game, Line} from "../scoring/types.js" */
import {
  hasReachedTarget,
  isBoston,
  isDecidedAtStart,
  isOut,
  setLimits,
  shortInFirstHand,
} from "../scoring/endings.js";
import * as the from "../scoring/game.js";
import { comeback, now, played, totalsOf } from "../scoring/scorecard.js";
import { countedTricks, points } from "../scoring/scorer.js";
import { capital, figure, quantity, signed } from "../scoring/text.js";

export const WORTH_TELLING = 50;

/** @param {Entry} entry */
export const bids = (entry) => entry.bids.map((bid) => capital(`${bid}`)).join("+") || "No bid";

/** @param {Entry} entry */
export function said(entry, brief = false) {
  let bid = bids(entry);
  if (entry.bids.length && !the.hasNil(entry) && !the.isBlindBid(entry)) {
    bid = `Bid ${brief ? the.contract(entry) : bid}`;
  }
  if (!entry.tricks.length) return bid;
  return `${bid}, took ${the.nilTricks(entry) ? entry.tricks.join("+") : the.won(entry)}`;
}

/** @param {Line[]} lines */
export function why(lines) {
  if (lines.length === 1 && ["made", "set"].includes(lines[0].kind)) return lines[0].reason;
  let text = "";
  for (const line of lines) {
    if (!text) text = line.points < 0 ? "−" : "";
    else if (line.points) text += line.points > 0 ? " + " : " − ";
    else text += ", ";
    text += term(line);
  }
  return text;
}

/** @param {Line[]} lines */
export function worked(lines) {
  const terms = lines
    .filter((line) => line.points)
    .map((line) => ({ ...line, reason: line.reason.split(": ")[0] }));
  const remarks = lines.map(({ points, reason }) =>
    points ? reason.split(": ").slice(1).join(": ") : reason.replace(/^for /, ""),
  );
  let text = result(lines);
  if (terms.length > 1) {
    text = `${why(terms.map(inASum))} = ${text}`.replace(/([+−=]) /g, "$1\u00a0");
  } else if (terms.length && terms[0].reason !== "made") {
    text = `${capital(terms[0].reason.replace(/^for /, ""))}: ${text}`;
  }
  return [text, ...remarks.filter((remark) => remark && remark !== "made")].join(", ");
}

/** @param {Line[]} lines */
export const result = (lines) => (points({ lines }) ? signed(points({ lines })) : "+0");

/** @param {Line[]} lines */
export const ruled = (lines) =>
  lines.map(({ points, reason }) => (points ? `${signed(points)} ${reason}` : reason)).join(", ");

/** @param {Line} line */
const inASum = (line) => ({
  ...line,
  reason: line.kind === "bag_penalty" ? "penalty" : line.reason.replace(/, (.*)/, " ($1)"),
});

/** @param {Line} line */
function term({ kind, points, reason }) {
  const size = Math.abs(points);
  if (reason === "made") return size;
  if (kind === "bags") return points < 0 ? `${size} for ${reason}` : reason;
  return size || kind === "unbid" ? `${size} ${reason}` : reason;
}

/** @param {Game} game @param {string} name @param {string[]} words */
function ofSide(game, name, ...words) {
  const [noun, plural, singular] = words;
  if (the.US_AND_THEM.includes(name)) return `A ${noun} for ${name}`;
  return `${name} ${the.hasPartners(game) ? plural : singular}`;
}

/** @param {Card} card */
export function callOuts(card) {
  if (!played(card)) return "";
  const game = card.game;
  const hand = the.handOf(game, played(card));
  const names = the.sideNames(game);
  const boston = hand.findIndex((entry) => isBoston(game, entry));
  const events = boston < 0 ? [] : [`A Boston for ${names[boston]}!`];
  for (const [side, name] of names.entries()) {
    for (const { place, bid, tricks } of the.nils(hand[side])) {
      const player = the.seatNames(game)[the.seatsOf(game, side)[place]];
      events.push(`${player} ${tricks ? "failed" : "made"} ${bid}.`);
    }
    for (const { kind, points } of now(card)[side].lines) {
      if (kind === "set" && (boston < 0 || side === boston)) {
        events.push(`${ofSide(game, name, "set", "are set", "is set")}.`);
      } else if (kind === "bag_penalty") {
        events.push(`${capital(the.bagWord(game.rules))} penalty for ${name}: ${signed(points)}.`);
      }
    }
  }
  return events.join(" ");
}

/** @param {Card} card */
export const standings = (card, names = the.sideNames(card.game)) =>
  names.map((name, side) => `${name} ${figure(now(card)[side].total)}`).join(", ");

/** @param {Card} card */
export function verdict({ game, ending }, name = "") {
  if (!ending) return "In progress";
  if (ending.winner === null) return "A draw";
  return ofSide(game, name || the.sideNames(game)[ending.winner], "win", "win", "wins");
}

/** @param {Card} card */
export function howItEnded(card) {
  const { game, ending } = card;
  const number = the.onSheet(game, played(card));
  const unknown = !game.start_hands && game.sides.some((side) => side.start_score);
  const hands = quantity(number, unknown ? "more hand" : "hand");
  switch (ending?.reason) {
    case "boston":
      return `A Boston in hand ${number}: all ${quantity(the.tricksOf(game), the.trickWord(game.rules))}`;
    case "out":
      return `${capital(whoIsOut(card))} after ${hands}`;
    case "target":
      return `${howItWasReached(card)}, in ${hands}`;
    case "hand_limit":
      return `Ahead after ${hands}`;
    case "last_hand":
      return `${ranOutOfTime(game) ? "Time" : "Last hand"} was called: ahead after ${hands}`;
    case "forfeit":
      return `A forfeit by ${the.sideNames(game)[game.forfeit ?? 0]}${played(card) ? `, after ${hands}` : ""}`;
    case "stopped":
      if (played(card)) {
        const stop = ending.winner === null ? "Stopped early" : "Ahead when play stopped";
        return `${stop}, after ${hands}${leadInADraw(card)}`;
      }
      return game.played_on || isDecidedAtStart(game)
        ? "A result from paper"
        : "Stopped before a hand was scored";
    default:
      return played(card) ? `Unfinished after ${hands}` : "Unfinished";
  }
}

/** @param {Card} card */
function leadInADraw(card) {
  const totals = totalsOf(card);
  const [first, second] = [...totals].sort((a, b) => b - a);
  if (card.ending?.winner !== null || first === second) return "";
  const name = the.sideNames(card.game)[totals.indexOf(first)];
  return `, and still a draw with ${name} ${first - second} ahead`;
}

/** @param {Card} card */
function howItWasReached(card) {
  const rules = card.game.rules;
  if (now(card).filter((standing) => hasReachedTarget(rules, standing)).length > 1) {
    return `Highest of the sides past ${rules.win_score}`;
  }
  const behind = comeback(card);
  return behind >= WORTH_TELLING ? `From ${behind} behind` : `First to ${rules.win_score}`;
}

/** @param {Game} game */
const ranOutOfTime = ({ ends_at, last_played, rules }) =>
  ends_at && last_played ? Date.parse(last_played) >= Date.parse(ends_at) : rules.minutes !== null;

/** @param {Card} card */
function whoIsOut(card) {
  const game = card.game;
  const rules = game.rules;
  const hand = the.handOf(game, played(card));
  const causes = now(card).flatMap((standing, side) => {
    const reached = setLimits(rules, standing).find(({ sets, limit }) => sets >= limit);
    let cause;
    if (reached) {
      cause = quantity(reached.sets, "set");
      if (reached.in_a_row && reached.sets > 1) cause += " in a row";
    } else if (isOut(rules, standing)) {
      cause = `falling to ${figure(standing.total)}`;
    } else if (shortInFirstHand(game, played(card), hand).includes(side)) {
      cause = `taking ${quantity(countedTricks(rules, hand[side]), the.trickWord(rules))}`;
    }
    return cause ? [`${cause} put ${the.sideNames(game)[side]} out`] : [];
  });
  return causes.join(" and ");
}
