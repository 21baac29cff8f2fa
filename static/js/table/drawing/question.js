// Draws a question: two sheets side by side, and the totals that each choice leads to.
/** @import {Screen} from "../state/screen.js" */
import { $, list, set } from "../../lib/dom.js";

/** @param {NonNullable<Screen["question"]>} question */
export function drawQuestion({ title, same, rows, choices }) {
  set($("#dispute h2"), title);
  set($("#dispute .help"), same, { hidden: !same });
  list($("#sheets tbody"), "places", rows, (row, pair) => {
    for (const [i, { heading, lines, isAsked }] of pair.entries()) {
      const cell = row.children[i];
      set(cell, null, { class: `${isAsked ? "asked" : ""} ${lines.length ? "" : "empty"}` });
      set($("small", cell), heading);
      list($("div", cell), "place-side", lines, (line, { name, text }, side) => {
        set(line, null, { class: `s${side}` });
        set($("bdi", line), name);
        set($("span", line), text);
      });
    }
  });
  list($("#dispute .buttons"), "choice", choices, (button, { choice, label, leadsTo }) => {
    const id = `leads-${choice}`;
    set(button, null, { "data-choice": choice, "aria-label": label, "aria-describedby": id });
    set($("span", button), label);
    set($("small", button), leadsTo, { id });
  });
}
