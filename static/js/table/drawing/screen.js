// The whole table screen, drawn from the state. Only one thing is under the thumb at a time.
/** @import {Dispute, View} from "../state/types.js" */
import { $, all, list, set } from "../../lib/dom.js";
import { rest } from "../../lib/every-page.js";
import { handAt } from "../../scoring/facts.js";
import { dealerSeat, hasPartners, seatNames, sideNames } from "../../scoring/game.js";
import { bids, standings, verdict } from "../../words/wording.js";
import { current, line, serverTime } from "../connection/sync.js";
import { disputeOf } from "../state/disputes.js";
import { viewOf } from "../state/outbox.js";
import { turnOf, undoStacks } from "../state/taps.js";
import { drawDispute, drawNotice, drawRulings, drawTrouble } from "./notices.js";
import { drawPad } from "./pad.js";
import { drawScores } from "./scores.js";

const OTHER_PHONE_MS = 700; // Nobody expects this change, so a finger takes longer to stop.

/** What this tab has open. `dispute` is the one on the screen. */
export const tab = {
  uid: "",
  isTapping: false,
  showsRulings: false,
  panelFor: "",
  dispute: /** @type {Dispute | null} */ (null),
};
const last = { turn: "", totals: "", scores: /** @type {unknown[]} */ ([]) };

export function closePanel() {
  $("#panel").replaceChildren();
  Object.assign(tab, { showsRulings: false, panelFor: "" });
}

/** @param {View} view */
export const momentOf = ({ game, card }) => `${game.deals} ${!!card.ending}`;

export function draw() {
  const state = current();
  const kept = state.games[tab.uid];
  const canScore = line.role === "score";
  const focused = $(".dock").contains(document.activeElement) && document.activeElement;
  const show = (/** @type {string} */ id) => {
    set(document.body, null, { "data-part": id });
    for (const part of all(".dock > [id]")) set(part, null, { hidden: part.id !== id });
  };
  set(document.body, null, { "data-empty": !kept?.heard });
  drawGone();
  if (!kept?.heard) return show("gone");

  const { game, card, ledger } = viewOf(kept);
  const dispute = kept.gone ? null : disputeOf(kept, { id: "", by: "", seen: 0, at: "" });
  if (tab.panelFor && tab.panelFor !== momentOf(viewOf(kept))) closePanel();
  const isOpen = $("#panel").firstChild;
  let part = canScore ? "pad" : "in-play";
  if (kept.gone) part = "gone";
  else if (isOpen) part = "panel";
  else if (kept.fix) part = "pad";
  else if (dispute && !dispute.waits) part = "dispute";
  else if (card.ending) part = canScore ? "end" : "";
  tab.dispute = dispute;

  // Most taps change only the pad.
  const scores = [viewOf(kept), kept.fix?.deal, kept.gone];
  if (scores.some((each, i) => each !== last.scores[i])) drawScores(kept, canScore && !kept.gone);
  drawTrouble(kept, state, dispute);
  drawClock();
  const notice = drawNotice(kept);
  const { latest } = kept.heard.night;
  set($("#latest"), null, { hidden: !card.ending || !latest || !!state.games[latest.uid]?.gone });
  for (const link of all("[data-path]"))
    set(link, null, { href: `/${line.role}/${kept.key}${link.dataset.path}` });
  let [asking, turn] = ["", part];
  set($("#fix"), null, { hidden: part !== "pad" || !(kept.fix || tab.showsRulings) });
  if (part === "pad") {
    const { deal, asked } = turnOf(kept);
    asking = drawPad(kept);
    // From one bid to the next is no new turn, since neighbours often bid the same.
    turn = `${deal} ${asked?.kind} ${asked?.kind === "bid" || asked?.seat}`;
    if (!$("#fix").hidden) drawRulings(kept, deal, handAt(ledger.facts, deal));
  } else if (part === "dispute" && dispute) {
    drawDispute(kept, dispute);
    [asking, turn] = [dispute.title, JSON.stringify([dispute.title, dispute.theirs, dispute.mine])];
  } else if (part === "in-play") {
    const said = game.in_play.flatMap((entry, side) =>
      entry.bids.length ? `${sideNames(game)[side]} bid ${bids(entry)}` : [],
    );
    set($("#in-play"), said.join(" · ") || `${seatNames(game)[dealerSeat(game)]} deals`);
  }
  if (canScore) drawActions(part);
  show(part);

  if (turn !== last.turn) rest(tab.isTapping || !last.turn ? undefined : OTHER_PHONE_MS);
  const totals = `${standings(card)}. ${card.ending ? `${verdict(card)}.` : ""}`;
  if (turn !== last.turn || totals !== last.totals || tab.isTapping) {
    set($("#say"), [notice, totals !== last.totals && totals, asking].filter(Boolean).join(" "));
  }
  Object.assign(last, { turn, totals, scores });
  if (
    focused &&
    /** @type {any} */ (focused.disabled || focused.closest("[hidden]") || !focused.isConnected)
  ) {
    $(`#${part} :is(#who button, [tabindex="-1"])`)?.focus();
  }
}

/** Nothing is offered that would be refused. @param {string} part */
function drawActions(part) {
  const kept = current().games[tab.uid];
  const { game, card } = viewOf(kept);
  const { pad, taps, past } = turnOf(kept);
  const night = kept.heard?.night;
  const canUndo =
    past.length ||
    kept.fix ||
    undoStacks(kept)[0].length ||
    (night?.previous && !game.hands.length);
  set($("#undo"), null, { disabled: !canUndo || !!kept.gone });
  const mayRematch = kept.holder || serverTime() < Date.parse(night?.ends ?? "");
  const offered = {
    playing: !card.ending,
    ruling: !card.ending || game.hands.length,
    stopped: game.stopped,
    next: mayRematch,
    swap: mayRematch && hasPartners(game),
    holder: kept.holder,
  };
  for (const each of all("[data-when]")) {
    set(each, null, { hidden: !!kept.gone || !offered[/** @type {"next"} */ (each.dataset.when)] });
  }
  const asksEach = part === "pad" && hasPartners(game) && !pad.unbid && !pad.limits[0].nil_required;
  const sides = [...pad.sides.entries()].filter(([side]) => asksEach && !taps.team[side]);
  list($("#one-bid"), "button", sides, (button, [side, name]) =>
    set(button, `One bid for ${name}`, { "data-one": side }),
  );
}

/** A game whose link is dead takes no more hands, and can still be saved. */
function drawGone() {
  const kept = current().games[tab.uid];
  const waits = kept?.outbox.length
    ? " What was not sent stays on this phone, and goes if the game is opened here again."
    : "";
  set($("#gone p"), kept?.gone ? kept.gone + waits : "No connection. This page needs the server.");
  set($("[data-do=file]"), null, { hidden: !kept?.heard });
}

export function drawClock() {
  const kept = current().games[tab.uid];
  if (!kept?.heard) return;
  const { game, card } = viewOf(kept);
  const minutes = Math.ceil((Date.parse(game.ends_at ?? "") - serverTime()) / 60_000);
  set($("#clock"), minutes > 0 ? `${minutes} min` : "Time", {
    hidden: !game.ends_at || !!card.ending,
  });
}
