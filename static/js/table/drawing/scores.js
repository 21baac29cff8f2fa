// Draws the game: the tally, the sheet and the chart.
/** @import {sheetOf, tallyOf} from "../state/tally.js" */
/** @typedef {ReturnType<typeof tallyOf>} Tally */
/** @typedef {ReturnType<typeof sheetOf>} Sheet */
import { $, all, list, set } from "../../lib/dom.js";

/** @param {Tally} tally */
export function drawTally(tally) {
  set($("title"), tally.title);
  set(document.body, null, { "data-sides": tally.sides.length });
  set($("#draw"), null, { hidden: !tally.draw });
  set($("#draw p"), tally.draw);
  list($("#tally"), "side", tally.sides, (box, { title, total, need, counts, place, how }, i) => {
    set(box, null, { class: `card s${i}${how && " winner"}` });
    box.style.order = `${place}`;
    box.style.setProperty("--digits", `${Math.max(total.length, 3)}`);
    set($("h2", box), title);
    set($(".score", box), total, { "data-total": "" });
    set($(".need", box), need, { "data-need": "" });
    set($(".how", box), how);
    list($(".counts", box), "count", counts, (line, { text, warn, held, limit }) => {
      set(line, null, { class: warn && "warning" });
      set($("span", line), text);
      set($("svg", line), null, { hidden: !limit, viewBox: `0 0 ${limit} 1` });
      set($("svg", line), null, { "aria-valuenow": held, "aria-valuemax": limit });
      set($("line", line), null, { x2: limit });
      set($(".held", line), null, { x2: held });
    });
  });
}

const ROW_PADDING = 3;

/** A row that the top edge slices is left out until it is scrolled into view, unless it could never fit. */
function markSliced() {
  const { top, height } = $(".scroll").getBoundingClientRect();
  const rows = all("#sheet > .row").map((row) => [row, row.getBoundingClientRect()]);
  for (const [row, box] of rows) {
    const isSliced = box.top < top - ROW_PADDING && box.bottom > top && box.height <= height;
    set(row, null, { "data-sliced": isSliced });
  }
}
const resizing = new ResizeObserver(markSliced);
for (const box of all(".scroll, #sheet")) resizing.observe(box);
$(".scroll").addEventListener("scroll", markSliced);

/** @type {Sheet | undefined} */
let last;

/** @param {Sheet} sheet */
export function drawSheet(sheet) {
  set($("#feats"), null, { hidden: !sheet.feats.length });
  list($("#feats"), "feat", sheet.feats, (line, feat) => set(line, feat));
  list(
    $("#sheet"),
    "row",
    sheet.rows,
    (row, { kind, number, hand_id, cells, note, opens, isOpen, isLast }) => {
      set(row, null, { class: `row ${kind}`, href: opens && "#", "aria-current": isOpen });
      set(row, null, { "data-deal": hand_id, "data-kind": kind, "data-last": isLast });
      set($(".number b", row), number);
      set($(".remark", row), note);
      list($(".cells", row), "cell", cells, (cell, parts, side) => {
        set(cell, null, { class: `cell s${side}` });
        for (const [part, text] of Object.entries(parts)) set($(`.${part}`, cell), text);
      });
    },
  );
  set($("#all-hands"), sheet.label);
  set($("#hands"), null, { hidden: !sheet.isFolded });
  if (sheet.isFolded !== last?.isFolded) $("#hands").open = !sheet.isFolded;
  set($("#chart"), null, { hidden: !sheet.chart.length });
  for (const [side, points] of sheet.chart.entries()) set($(`#chart .s${side}`), null, { points });
  // The column is reversed, so 0 is its foot.
  if (last && sheet.hands !== last.hands) $(".scroll").scrollTop = 0;
  const wasOpen = last?.rows.some((row) => row.isOpen);
  if (!wasOpen) $(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
  last = sheet;
}
