// All that the table screen shows, as plain data. Only one part is under the thumb at a time.
/** @import {Card, Game} from "../../scoring/types.js" */
/** @import {Kept} from "../../game/types.js" */
/**
 * @typedef {object} Tab What only this tab knows.
 * @property {boolean} canScore
 * @property {number} now By the server's clock.
 * @property {boolean} [hasPanel]
 * @property {{kind: string, deal: number} | null} [row] An open row that has no hand to correct.
 * @property {Map<string, Kept>} games
 * @property {Record<string, string>} troubles
 * @property {boolean} isStored
 */
/** @typedef {ReturnType<typeof screenOf>} Screen */
import { UNATTENDED_MS } from "../../game/hearing.js";
import { isUnsent } from "../../game/kept.js";
import { dealerAfter } from "../../game/moves.js";
import { turnOf } from "../../game/taps.js";
import { stepToUndo } from "../../game/undo.js";
import { isTimeUp } from "../../scoring/endings.js";
import * as the from "../../scoring/game.js";
import { played } from "../../scoring/scorecard.js";
import { tableLines } from "../../scoring/scorer.js";
import { isolated, quantity } from "../../scoring/text.js";
import { spare } from "../../words/needs.js";
import { bids, standings, verdict, why } from "../../words/wording.js";
import { shortSides } from "./names.js";
import { padOf } from "./pad.js";
import { questionOf } from "./question.js";
import { tallyOf } from "./tally.js";

const FEW_MINUTES = 5;

/** @param {Kept} kept @param {Card} card @param {Tab} tab */
function partOf(kept, card, { canScore, hasPanel }) {
  if (kept.gone) return "gone";
  if (!canScore) return card.ending ? "" : "in-play";
  if (hasPanel) return "panel";
  if (kept.fix) return "pad";
  if (kept.theirs) return "dispute";
  return card.ending ? "end" : "pad";
}

/** A phone that may not score shows the server's game, whatever it holds itself.
 * @param {Kept} kept @returns {Kept} */
function asHeard(kept) {
  const heard = kept.theirs ?? kept.base;
  return heard && isUnsent(kept) ? { ...kept, mine: heard.game, fix: null, notice: null } : kept;
}

/** @param {Kept} held @param {Tab} tab */
export function screenOf(held, tab) {
  const kept = tab.canScore ? held : asHeard(held);
  const turn = turnOf(kept);
  const { card } = turn;
  const { game, ending } = card;
  const canScore = tab.canScore && !kept.gone;
  const part = partOf(kept, card, tab);
  const isLate = isTimeUp(game, tab.now);
  const pad = part === "pad" ? padOf(turn, !!kept.fix, isLate) : null;
  const question = part === "dispute" ? questionOf(kept) : null;
  return {
    card,
    part,
    pad,
    question,
    canScore,
    showsResult: !!ending && part !== "pad", // A correction needs the room.
    tally: tallyOf(card, isLate),
    heading: headingOf(card, isLate),
    rules: `${isolated(kept.title)} · ${goalOf(game)}`,
    clock: clockOf(card, tab.now),
    offered: canScore ? offeredOn(kept, card, tab.now) : [],
    undoes: canScore ? undoes(kept) : null,
    oneBid: pad ? oneBidFor(turn) : [],
    fix: canScore ? fixOf(kept, tab.row) : null,
    notice: noticeOf(kept, canScore, tab.now),
    trouble: troubleOf(held, tab),
    inPlay: inPlayOf(card),
    totals: ending ? `${standings(card)}. ${verdict(card)}.` : `${standings(card)}.`,
    asking: pad ? `${pad.question}. ${pad.hint}` : (question?.title ?? ""),
    // When this changes, something new has come under the finger.
    turn: pad?.turn ?? `${part} ${JSON.stringify(question?.rows)}`,
  };
}

/** @param {Card} card @param {boolean} isLate */
function headingOf({ game, ending }, isLate) {
  if (ending) return "Final";
  const isCalled = game.last_hand && the.nextNumber(game) >= game.last_hand;
  return isCalled || isLate ? "Last hand" : `Hand ${the.onSheet(game, the.nextNumber(game))}`;
}

/** @param {Game} game */
function goalOf({ rules }) {
  if (rules.win_score !== null) return `to ${rules.win_score}`;
  if (rules.hand_limit) return quantity(rules.hand_limit, "hand");
  return rules.minutes ? quantity(rules.minutes, "minute") : "no target";
}

/** @param {Card} card @param {number} now */
function clockOf({ game, ending }, now) {
  if (ending || !game.ends_at) return { text: "", isShort: false, warning: "" };
  if (isTimeUp(game, now)) {
    const number = the.onSheet(game, the.nextNumber(game));
    const warning = `Time is up: hand ${number} is the last, and ends the game.`;
    return { text: "Time", isShort: true, warning };
  }
  const minutes = Math.max(Math.ceil((Date.parse(game.ends_at) - now) / 60_000), 1);
  return { text: `${minutes} min`, isShort: minutes <= FEW_MINUTES, warning: "" };
}

/** The values of `data-when` whose controls show. Nothing is offered that would be refused.
 * @param {Kept} kept @param {Card} card @param {number} now */
function offeredOn({ isHolder, night }, card, now) {
  const mayPlayAgain = isHolder || now < Date.parse(night.ends);
  const offers = {
    playing: !card.ending,
    ruling: !card.ending || played(card),
    stopped: card.game.stopped,
    next: mayPlayAgain,
    swap: mayPlayAgain && the.hasPartners(card.game),
    holder: isHolder,
  };
  return Object.entries(offers).flatMap(([name, isOffered]) => (isOffered ? name : []));
}

/** What Undo would take back: something in this game, or else the rematch itself. @param {Kept} kept */
function undoes(kept) {
  if (kept.fix || stepToUndo(kept)) return "change";
  return kept.night.previous && !kept.mine.stopped ? "rematch" : null;
}

/** The sides that could still give one bid between them. @param {ReturnType<typeof turnOf>} turn */
function oneBidFor({ card, pad, taps }) {
  if (!the.hasPartners(card.game) || pad.unbid || pad.limits[0].nil_required) return [];
  return pad.sides.flatMap((name, side) =>
    taps.team[side] ? [] : { side, label: `One bid for ${name}` },
  );
}

/** An open row: its heading, and a way to remove each ruling alone. @param {Kept} kept @param {Tab["row"]} row */
function fixOf({ mine, fix }, row) {
  const { kind, deal } = fix ? { kind: "hand", deal: fix.deal } : (row ?? { kind: "", deal: 0 });
  const number = the.numberOf(mine, deal);
  if (!number) return null;
  if (kind === "misdeal") return { kind, deal, number, title: "Misdeal", rulings: [] };
  const rulings = the.handOf(mine, number).flatMap((entry, side) =>
    tableLines(entry, the.trickWord(mine.rules)).map((line) => ({
      text: `Remove for ${shortSides(mine)[side]}: ${why([line])}`,
      ruling: `${line.kind} ${side}`,
    })),
  );
  const title = `${fix ? "Correct hand" : "Hand"} ${the.onSheet(mine, number)}`;
  return { kind, deal, number, title, rulings };
}

/** @param {Kept} kept @param {boolean} canScore @param {number} now */
function noticeOf({ mine, notice, undo, redo }, canScore, now) {
  // A hand that was entered twice has passed the deal twice.
  const last = `the deletion of hand ${the.onSheet(mine, the.nextNumber(mine))}`;
  const wasLatest = canScore && !!notice && undo[undo.length - 1]?.label === last;
  return {
    text: notice?.text ?? "",
    isNews: !!notice?.news.length && now - notice.at < UNATTENDED_MS,
    canRedo: canScore && redo.length > 0,
    dealBack: wasLatest
      ? `Move the deal back to ${the.seatNames(mine)[dealerAfter(mine, -1)]}`
      : "",
  };
}

/** The calm lines about the connection, and about this phone's other games.
 * @param {Kept} kept @param {Tab} tab */
function troubleOf(kept, { canScore, games, troubles, isStored }) {
  const waiting = [...games.values()].filter((each) => isUnsent(each) && !each.gone);
  const others = waiting.filter((each) => each.name !== kept.name);
  const asked = others.find((each) => each.theirs);
  const safe = isStored ? "safe on this phone" : "on this page only: keep it open";
  const trouble = troubles[kept.name];
  const texts = [];
  const isBarred = !canScore && isUnsent(kept);
  if (isBarred) texts.push("This phone has a change that was not saved.");
  else if (kept.refusal) texts.push(`Not saved. ${kept.refusal} Undo takes it back.`);
  if (trouble) texts.push(trouble, canScore ? whatWaits(waiting, safe) : "This score may be old.");
  else if (others.some((each) => troubles[each.name]))
    texts.push(`Another game is not sent yet, and is ${safe}.`);
  if (asked) texts.push("Another game on this phone needs your choice.");
  const isStuck = !!(trouble || kept.refusal || isBarred) && isUnsent(kept);
  return { text: texts.join(" "), asked: asked?.name, offersFile: isStuck && !kept.gone };
}

/** @param {Kept[]} waiting @param {string} safe */
function whatWaits(waiting, safe) {
  let hands = 0;
  for (const { mine, base, theirs } of waiting) {
    const known = (base ?? theirs)?.game.deals.slice(0, -1) ?? [];
    hands += mine.deals.slice(0, -1).filter((deal) => !known.includes(deal)).length;
  }
  if (hands) return `${quantity(hands, "hand")} ${hands > 1 ? "are" : "is"} ${safe}.`;
  return waiting.length ? `Your changes are ${safe}.` : "You can play on.";
}

/** @param {Card} card */
function inPlayOf(card) {
  const { game } = card;
  const said = game.in_play.flatMap((entry, side) =>
    entry.bids.length ? `${the.sideNames(game)[side]} bid ${bids(entry)}` : [],
  );
  if (said.length) return [...said, spare(card)].join(" · ");
  return `${the.seatNames(game)[the.dealerSeat(game)]} deals`;
}
