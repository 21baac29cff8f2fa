// Draws a conflict: the two sheets side by side, and what each choice leads to.
/** @import {Screen} from "../state/screen.js" */
import { $, all, list, set } from "../../lib/dom.js";

/** @param {NonNullable<Screen["conflict"]>} conflict */
export function drawConflict({ title, help, times, rows, choices }) {
  set($("#conflict h2"), title);
  set($("#conflict .help"), help, { hidden: !help });
  for (const [i, time] of all("#sheets th small").entries()) set(time, times[i]);
  list($("#sheets tbody"), "places", rows, (row, cells) => {
    for (const [i, { heading, lines, differs }] of cells.entries()) {
      const cell = row.children[i];
      set(cell, null, { class: `${differs ? "differs" : ""} ${lines.length ? "" : "empty"}` });
      set($("small", cell), heading);
      list($("div", cell), "place-side", lines, (line, { name, text }, side) => {
        set(line, null, { class: `s${side}` });
        set($("bdi", line), name);
        set($("span", line), text);
      });
    }
  });
  list($("#conflict .buttons"), "choice", choices, (button, { choice, label, totals, drops }) => {
    const id = `leads-${choice}`;
    set(button, null, { "data-choice": choice, "aria-label": label, "aria-describedby": id });
    set($("span", button), label);
    set($("small", button), `${totals}.\n${drops}.`, { id });
  });
}
