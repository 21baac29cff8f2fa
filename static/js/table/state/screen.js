// All that the table screen shows, as plain data. Only one part is under the thumb at a time.
/** @import {Card, Game} from "../../scoring/types.js" */
/** @import {Copy} from "../../game/types.js" */
/** @import {OptionWords} from "./conflict.js" */
/** @import {OpenHand} from "./pad.js" */
/**
 * What the screen depends on, besides its copy of the game.
 * @typedef {object} Context
 * @property {boolean} canScore
 * @property {number} now The time by the server's clock.
 * @property {boolean} [hasPanel]
 * @property {boolean} [showsScored]
 * @property {OpenRow | null} [openRow] A row that is open, and has no hand to correct.
 * @property {OptionWords} optionWords
 * @property {Map<string, Copy>} copies
 * @property {Record<string, {cause: string} | null>} troubles
 * @property {boolean} isStored
 */
/** @typedef {{kind: string, handId: number}} OpenRow */
/** @typedef {ReturnType<typeof screenOf>} Screen */
import { hasUnsent, isLate, isLinkDead, latestRevision } from "../../game/copy.js";
import { openHandOf } from "../../game/taps.js";
import { stepToUndo } from "../../game/undo.js";
import { isTimeUp } from "../../scoring/endings.js";
import {
  dealerSeat,
  handOf,
  hasPartners,
  nextNumber,
  numberOf,
  onSheet,
  seatNames,
  sideNames,
  trickWord,
} from "../../scoring/game.js";
import { played } from "../../scoring/scorecard.js";
import { tableLines } from "../../scoring/scorer.js";
import { isolated, quantity } from "../../scoring/text.js";
import { spare } from "../../words/needs.js";
import { bids, standings, verdict, why } from "../../words/wording.js";
import { conflictOf } from "./conflict.js";
import { connectionOf, deadLinkOf } from "./connection.js";
import { shortSides } from "./names.js";
import { noticeOf } from "./notice.js";
import { padOf, scoredOf } from "./pad.js";
import { tallyOf } from "./tally.js";

const FEW_MINUTES = 5;

/** @param {Copy} stored @param {Context} context */
export function screenOf(stored, context) {
  const { now } = context;
  const copy = context.canScore ? stored : asOnServer(stored);
  const openHand = openHandOf(copy);
  const { card } = openHand;
  const { game, ending } = card;
  const canScore = context.canScore && !isLinkDead(copy);
  const part = partUnderThumb(copy, card, context);
  const isLastByClock = isLate(copy, now);
  const pad = part === "pad" ? padOf(openHand, !!copy.correction, isLastByClock) : null;
  const conflict = part === "conflict" ? conflictOf(copy, context.optionWords, now) : null;
  const isNextHandBegun = copy.draft || game.in_play[0]?.bids.length || !played(card);
  const scored = pad && context.showsScored && !isNextHandBegun ? scoredOf(card) : null;
  return {
    card,
    part,
    pad,
    scored,
    conflict,
    canScore,
    showsResult: !!ending && part !== "pad", // A correction needs the room.
    tally: tallyOf(card, isLastByClock),
    heading: headingOf(card, isLastByClock),
    rules: `${isolated(copy.about.title)} · ${goalOf(game)}`,
    clock: clockOf(copy, card, now),
    offered: canScore ? offeredControls(copy, card, now) : [],
    undoes: canScore ? whatUndoDoes(copy, context) : null,
    oneBid: pad ? oneBidOffers(openHand) : [],
    openRow: canScore ? openRowOf(copy, context.openRow) : null,
    notice: noticeOf(copy, card, canScore, now),
    connection: connectionOf(stored, context),
    deadLink: deadLinkOf(stored),
    inPlay: part === "in-play" ? handInPlayOf(card) : "",
    // A screen reader is told these two.
    totals: ending ? `${standings(card)}. ${verdict(card)}.` : `${standings(card)}.`,
    asking: pad ? `${pad.question}. ${pad.hint}` : (conflict?.title ?? ""),
    // When this changes, something new has come under the finger.
    turn: pad ? `${pad.turn} ${!!scored}` : `${part} ${JSON.stringify(conflict?.rows)}`,
  };
}

/** A phone that may not score shows the server's game, whatever it holds itself.
 * @param {Copy} copy @returns {Copy} */
function asOnServer(copy) {
  if (!hasUnsent(copy)) return copy;
  return { ...copy, mine: latestRevision(copy).game, correction: null, notice: null };
}

/** @param {Copy} copy @param {Card} card @param {Context} context */
function partUnderThumb(copy, card, { canScore, hasPanel }) {
  if (isLinkDead(copy)) return "gone";
  if (!canScore) return card.ending ? "" : "in-play";
  if (hasPanel) return "panel";
  if (copy.correction) return "pad";
  if (copy.sync.state === "conflict") return "conflict";
  return card.ending ? "end" : "pad";
}

/** @param {Card} card @param {boolean} isLastByClock */
function headingOf({ game, ending }, isLastByClock) {
  if (ending) return "Final";
  const isCalled = game.last_hand && nextNumber(game) >= game.last_hand;
  return isCalled || isLastByClock ? "Final hand" : `Hand ${onSheet(game, nextNumber(game))}`;
}

/** @param {Game} game */
function goalOf({ rules }) {
  if (rules.win_score !== null) return `to ${rules.win_score}`;
  if (rules.hand_limit) return quantity(rules.hand_limit, "hand");
  return rules.minutes ? quantity(rules.minutes, "minute") : "no target";
}

/** @param {Copy} copy @param {Card} card @param {number} now */
function clockOf({ history }, { game, ending }, now) {
  if (ending || !game.ends_at) return { text: "", isShort: false, warning: "" };
  if (isTimeUp(game, now)) {
    const last = onSheet(game, Math.max(nextNumber(game), history.handsInTime + 1));
    const warning = `Time is up: hand ${last} is the last, and ends the game.`;
    return { text: "Time", isShort: true, warning };
  }
  const minutes = Math.max(Math.ceil((Date.parse(game.ends_at) - now) / 60_000), 1);
  return { text: `${minutes} min`, isShort: minutes <= FEW_MINUTES, warning: "" };
}

/** The values of `data-when` whose controls show. Nothing is offered that would be refused.
 * @param {Copy} copy @param {Card} card @param {number} now */
function offeredControls({ about }, card, now) {
  const mayPlayAgain = about.isHolder || now < Date.parse(about.night.ends);
  const offers = {
    playing: !card.ending,
    ruling: !card.ending || played(card),
    stopped: card.game.stopped,
    result: card.game.played_on,
    next: mayPlayAgain,
    swap: mayPlayAgain && hasPartners(card.game),
    holder: about.isHolder,
  };
  return Object.entries(offers).flatMap(([name, isOffered]) => (isOffered ? name : []));
}

/** Undo closes a panel, or takes back something in this game, or else the rematch itself.
 * @param {Copy} copy @param {Context} context */
function whatUndoDoes(copy, { hasPanel }) {
  if (hasPanel) return "panel";
  if (copy.correction || stepToUndo(copy)) return "change";
  return copy.about.night.previous && !copy.mine.stopped ? "rematch" : null;
}

/** The sides that could still give one bid between them. @param {OpenHand} openHand */
function oneBidOffers({ card, pad, taps }) {
  if (!hasPartners(card.game) || pad.unbid || pad.limits[0].nil_required) return [];
  return pad.sides.flatMap((name, side) =>
    taps.team[side] ? [] : { side, label: `One bid for ${name}` },
  );
}

/** The row that has been tapped: its heading, and a way to remove each of its rulings alone.
 * @param {Copy} copy @param {Context["openRow"]} otherRow */
function openRowOf({ mine, correction }, otherRow) {
  const row = correction ? { kind: "hand", handId: correction.handId } : otherRow;
  const number = row ? numberOf(mine, row.handId) : 0;
  if (!row || !number) return null;
  if (row.kind === "misdeal") return { ...row, number, title: "Misdeal", rulings: [] };
  const rulings = handOf(mine, number).flatMap((entry, side) =>
    tableLines(entry, trickWord(mine.rules)).map((line) => ({
      text: `Remove for ${shortSides(mine)[side]}: ${why([line])}`,
      ruling: `${line.kind} ${side}`,
    })),
  );
  const title = `${correction ? "Correct hand" : "Hand"} ${onSheet(mine, number)}`;
  return { ...row, number, title, rulings };
}

/** What a watcher sees in place of the pad. @param {Card} card */
function handInPlayOf(card) {
  const { game } = card;
  const said = game.in_play.flatMap((entry, side) =>
    entry.bids.length ? `${sideNames(game)[side]} bid ${bids(entry)}` : [],
  );
  if (said.length) return [...said, spare(card)].join(" · ");
  return `${seatNames(game)[dealerSeat(game)]} deals`;
}
