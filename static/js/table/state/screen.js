// All that the table screen shows, as plain data. Only one part is under the thumb at a time.
/** @import {Choice, Kept, State, View} from "./types.js" */
/**
 * @typedef {object} Tab What only this tab knows.
 * @property {string} uid
 * @property {boolean} canScore
 * @property {number} now By the server's clock.
 * @property {boolean} [hasPanel]
 * @property {boolean} [showsRulings] Those of the hand in play.
 * @property {Record<string, string>} troubles Why each game's last request failed.
 * @property {boolean} isStored
 */
/** @typedef {ReturnType<typeof screenOf>} Screen */
import { isTimeUp } from "../../scoring/endings.js";
import { dealsWith, handAt } from "../../scoring/facts.js";
import * as the from "../../scoring/game.js";
import { tableLines } from "../../scoring/scorer.js";
import { quantity } from "../../scoring/text.js";
import * as words from "../../words/disputes.js";
import { spare } from "../../words/needs.js";
import { goal } from "../../words/rulebook.js";
import { clock, heading, notice, offered } from "../../words/screen.js";
import { shortSides } from "../../words/sheet.js";
import { bids, standings, verdict, why } from "../../words/wording.js";
import { disputeOf, outcomeOf } from "./disputes.js";
import { phaseOf } from "./kept.js";
import { stuckIn, viewOf, withoutUndone } from "./outbox.js";
import { padOf } from "./pad.js";
import { tallyOf } from "./scores.js";
import { isNewHand } from "./sheets.js";
import { turnOf, undoStacks } from "./taps.js";

const MOST_NEWS = 3;

/** @param {Kept} kept @param {Tab} tab @param {boolean} isDisputed */
function partOf(kept, { canScore, hasPanel }, isDisputed) {
  if (phaseOf(kept) === "gone") return "gone";
  if (hasPanel) return "panel";
  if (kept.fix) return "pad";
  if (isDisputed) return "dispute";
  if (viewOf(kept).card.ending) return canScore ? "end" : "";
  return canScore ? "pad" : "in-play";
}

/** @param {State} state @param {Tab} tab Its game has been heard of. */
export function screenOf(state, tab) {
  const kept = state.games[tab.uid];
  const { card, game } = viewOf(kept);
  const canScore = tab.canScore && phaseOf(kept) !== "gone";
  const dispute = canScore ? disputeShown(kept) : null;
  const part = partOf(kept, tab, !!dispute && !dispute.waits);
  const pad = part === "pad" ? padOf(kept, isTimeUp(game, tab.now)) : null;
  const isTonight = tab.now < Date.parse(kept.heard?.night.ends ?? "");
  return {
    ...{ part, pad, dispute, canScore },
    showsResult: !!card.ending && part !== "pad", // A correction needs the room.
    tally: tallyOf(card, isTimeUp(game, tab.now)),
    spare: part === "in-play" || (pad && !kept.fix) ? spare(card) : "",
    heading: heading(card, tab.now),
    rules: kept.heard?.rules_line ?? `${game.rules.name} · ${goal(game.rules)}`,
    clock: clock(card, tab.now),
    offered: canScore ? offered(card, !!kept.holder, isTonight) : [],
    undoes: canScore && undoes(kept),
    oneBid: pad ? oneBidFor(kept) : [],
    fix: pad && (kept.fix || tab.showsRulings) ? fixOf(kept) : null,
    notice: noticeOf(kept, canScore),
    trouble: troubleOf(state, tab),
    inPlay: inPlayOf(viewOf(kept)),
    totals: card.ending ? `${standings(card)}. ${verdict(card)}.` : `${standings(card)}.`,
    asking: pad?.announcement ?? (part === "dispute" ? dispute?.title : ""),
    // When this changes, something new has come under the finger.
    turn: pad ? turnName(kept) : `${part} ${part === "dispute" && JSON.stringify(dispute?.shown)}`,
  };
}

/** From one bid to the next is no new turn, since neighbours often bid the same. @param {Kept} kept */
function turnName(kept) {
  const { deal, asked } = turnOf(kept);
  return `${deal} ${asked?.kind} ${asked?.kind === "bid" || asked?.seat}`;
}

/** What Undo would take back: something in this game, or else the rematch itself. @param {Kept} kept */
function undoes(kept) {
  const isBegun = kept.fix || turnOf(kept).past.length || undoStacks(kept)[0].length;
  if (isBegun || stuckIn(kept).length || kept.dropped?.by === "choice") return "change";
  return kept.heard?.night.previous && !viewOf(kept).game.hands.length ? "rematch" : null;
}

/** The sides that could still give one bid between them. @param {Kept} kept */
function oneBidFor(kept) {
  const { pad, taps } = turnOf(kept);
  const asksEach = the.hasPartners(viewOf(kept).game) && !pad.unbid && !pad.limits[0].nil_required;
  return pad.sides.flatMap((name, side) =>
    asksEach && !taps.team[side] ? { side, label: `One bid for ${name}` } : [],
  );
}

/** The heading of a correction, and a way to remove each ruling alone. @param {Kept} kept */
function fixOf(kept) {
  const [{ game, ledger }, { deal, number }] = [viewOf(kept), turnOf(kept)];
  const rulings = handAt(ledger.facts, deal).flatMap((entry, side) =>
    tableLines(entry, the.trickWord(game.rules)).map((line) => ({
      text: `Remove for ${shortSides(game)[side]}: ${why([line])}`,
      ruling: `${line.kind} ${side}`,
    })),
  );
  const title = `${kept.fix ? "Correct hand" : "Hand"} ${the.onSheet(game, number)}`;
  return { title, rulings, canDelete: !!kept.fix };
}

/** @param {Kept} kept @param {boolean} canScore */
function noticeOf(kept, canScore) {
  const { ledger, card, game } = viewOf(kept);
  const step = ledger.steps.findLast(({ kind }) => kind !== "same");
  const isTappedSince = kept.note || kept.fix || kept.draft?.past.some((t) => t.after === step?.id);
  const unread = [...new Set(kept.unread)];
  const earlier = unread.length - MOST_NEWS;
  const texts = [
    earlier > 0 && `${quantity(earlier, "earlier change")}: see Changes to this game.`,
    ...unread.slice(-MOST_NEWS),
    isTappedSince ? kept.note : notice(card, ledger.steps),
  ];
  // A hand that was entered twice has passed the deal twice.
  const [deleted] = step?.kind === "deletion" ? dealsWith(step.patch ?? {}, "tricks") : [];
  const wasLatest = canScore && !isTappedSince && deleted > (game.deals.at(-2) ?? 0);
  const dealer = the.biddingOrder(game).at(-2) ?? 0;
  const isRedone = kept.undone || kept.dropped?.by === "undo" || undoStacks(kept)[1].length;
  return {
    text: [...new Set(texts)].filter(Boolean).join(" "),
    isNews: unread.length > 0,
    canRedo: canScore && !!isRedone,
    dealBack: wasLatest && {
      dealer,
      label: `Move the deal back to ${the.seatNames(game)[dealer]}`,
    },
  };
}

/** The calm lines about the connection, and about this phone's other games.
 * @param {State} state @param {Tab} tab */
function troubleOf(state, { uid, canScore, troubles, isStored }) {
  const games = Object.values(state.games).filter((each) => phaseOf(each) !== "gone");
  const others = games.filter((each) => each.uid !== uid);
  const waiting = games.flatMap((each) => withoutUndone(each.outbox));
  const hands = waiting.filter(isNewHand).length;
  const unsent = others.find((each) => each.outbox.length && troubles[each.uid]);
  const trouble = troubles[(phaseOf(state.games[uid]) === "unbegun" && unsent?.uid) || uid];
  const disputed = others.find((each) => stuckIn(each).length);

  const safe = isStored ? "safe on this phone" : "on this page only: keep it open";
  let meaning = waiting.length ? `Your changes are ${safe}.` : "You can play on.";
  if (hands) meaning = `${quantity(hands, "hand")} ${hands > 1 ? "are" : "is"} ${safe}.`;
  const texts = [
    trouble && `${trouble} ${canScore ? meaning : "This score may be old."}`,
    !trouble && unsent && `Another game is not sent yet, and is ${safe}.`,
    disputed && "Another game on this phone needs your choice.",
  ];
  return { text: texts.filter(Boolean).join(" "), disputed: disputed?.uid };
}

/** @param {View} view */
function inPlayOf({ game }) {
  const said = game.in_play.flatMap((entry, side) =>
    entry.bids.length ? `${the.sideNames(game)[side]} bid ${bids(entry)}` : [],
  );
  return said.join(" · ") || `${the.seatNames(game)[the.dealerSeat(game)]} deals`;
}

/** @param {Kept} kept */
function disputeShown(kept) {
  const dispute = disputeOf(kept);
  if (!dispute) return null;
  const [{ game }, { about, number, rows }] = [viewOf(kept), dispute];
  const choices = /** @type {Choice[]} */ (Object.keys(dispute.choices)).map((choice) => {
    const card = outcomeOf(kept, choice);
    return { choice, card, label: words.label(choice, number), leadsTo: words.leadsTo(card) };
  });
  return {
    choices,
    shown: rows,
    waits: about === "waits", // It settles itself, so the pad stays.
    title: words.title(dispute),
    same: about === "sheets" && number ? words.sameSoFar(number - 1) : "",
    hasTheirs: about !== "halted",
    places: rows.map(({ theirs, mine, isAsked }) =>
      [theirs, mine].map((face) => ({ ...words.placeOn(game, face), isAsked })),
    ),
  };
}
