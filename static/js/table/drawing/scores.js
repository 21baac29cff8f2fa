// Draws the game: the tally, the sheet and the ending.
/** @import {Card} from "../../scoring/types.js" */
/** @import {Kept} from "../state/types.js" */
import { $, list, set } from "../../lib/dom.js";
import { sideNames } from "../../scoring/game.js";
import { figure, quantity } from "../../scoring/text.js";
import { rows, tally } from "../../words/sheet.js";
import { howItEnded, verdict } from "../../words/wording.js";
import { viewOf } from "../state/outbox.js";

/** @type {unknown[]} */
let drawn = [];

/** Most taps change only the pad. @param {Kept} kept @param {boolean} canScore */
export function drawScores(kept, canScore) {
  const from = [viewOf(kept), kept.fix?.deal, canScore];
  if (from.every((each, i) => each === drawn[i])) return;
  drawn = from;
  const { game, card } = viewOf(kept);
  const [names, { ending }] = [sideNames(game), card];
  set($("title"), `${names.join(" v ")} · Spades Score`);
  set(document.body, null, { "data-sides": names.length, "data-over": !!ending });

  const sides = tally(card).map((side, i) => {
    const says = ending?.winner === i;
    return { ...side, verdict: says && verdict(card), how: says ? howItEnded(card) : "" };
  });
  list($("#tally"), "side", sides, (box, side, i) => {
    set(box, null, { class: `card s${i}${side.verdict ? " winner" : ""}` });
    set($("h2", box), side.verdict || side.short);
    set($(".score", box), side.total, {
      "data-total": "",
      "data-digits": Math.min(side.total.length, 6),
    });
    set($("progress", box), null, { value: side.progress, hidden: side.progress === null });
    set($(".how", box), side.how);
    list($(".counts", box), "count", side.lines, (line, { text, warn }) =>
      set(line, text, { class: warn && "warning" }),
    );
  });
  const isDraw = ending && ending.winner === null;
  set($("#draw"), isDraw ? `${verdict(card)}. ${howItEnded(card)}.` : "");

  const lines = rows(card).map((row) => ({ ...row, names, isOpen: row.deal === kept.fix?.deal }));
  list($("#sheet"), "row", lines, (row, { kind, number, deal, cells, note, isOpen }) => {
    const opens = canScore && (kind === "hand" || kind === "pending");
    set(row, null, { class: `row ${kind}`, href: opens && "#", "data-deal": opens && deal });
    set(row, null, { "aria-current": isOpen });
    set($(".number b", row), number);
    set($(".remark", row), note);
    const named = cells.map((cell, side) => ({ ...cell, unseen: names[side] }));
    list($(".cells", row), "cell", named, (cell, parts, side) => {
      set(cell, null, { class: `cell s${side}` });
      for (const [part, text] of Object.entries(parts)) set($(`.${part}`, cell), text);
    });
  });
  const hands = $("#hands");
  if (hands.dataset.ended !== `${!!ending}`)
    hands.open = !ending || !canScore || game.hands.length < 2;
  set(hands, null, { "data-ended": `${!!ending}` });
  set(
    $("#all-hands"),
    game.hands.length > 1 ? `All ${quantity(game.hands.length, "hand")}` : "The sheet",
  );
  drawChart(card);
}

/** @param {Card} card */
function drawChart({ game, rows: standings, ending }) {
  const chart = $("#chart");
  set(chart, null, { hidden: !ending || standings.length < 3 });
  if (chart.hidden) return;
  const totals = standings.flat().map((standing) => standing.total);
  const [low, high] = [Math.min(0, ...totals), Math.max(100, ...totals)];
  const y = (/** @type {number} */ total) => ((100 * (high - total)) / (high - low)).toFixed(1);
  const target = game.rules.win_score ?? high;
  for (const [i, total] of [0, Math.min(target, high)].entries()) {
    const at = `${y(total)}%`;
    set(chart.querySelectorAll("line")[i], null, { y1: at, y2: at });
    set(chart.querySelectorAll("text")[i], figure(total), { y: at });
  }
  for (const [side, line] of chart.querySelectorAll("polyline").entries()) {
    const x = (/** @type {number} */ hand) => ((100 * hand) / (standings.length - 1)).toFixed(1);
    const points =
      game.sides[side] && standings.map((row, hand) => `${x(hand)},${y(row[side].total)}`);
    set(line, null, { points: points?.join(" ") });
  }
}
