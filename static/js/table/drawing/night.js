// Draws what state/tonight.js has worked out: tonight's tally, and the way to another game.
/** @import {tonightOf} from "../state/tonight.js" */
import { $, list, set } from "../../lib/dom.js";

/** @param {ReturnType<typeof tonightOf>} tonight @param {(key: string) => string} linkTo */
export function drawNight({ summary, other }, linkTo) {
  set($("#latest"), null, { hidden: !other, href: other ? linkTo(other.game.key) : "" });
  set($("#latest span"), other?.label ?? "");
  set($("#latest b"), other?.score ?? "");

  set($("#tonight"), null, { hidden: !summary });
  list($("[data-tonight]"), "wins", summary?.lines ?? [], (line, { who, wins }) => {
    set(line, null, { class: !wins && "winless" });
    set($("span", line), who);
    set($("b", line), `${wins}`);
  });
  if (!summary || $("#tonight .chat").textContent === summary.chat) return;
  set($("#tonight h2"), summary.title);
  set($("#tonight .chat"), summary.chat);
  labelCopy();
}

const labelCopy = (text = "Copy tonight’s results") => set($("#tonight button"), text);

/** Plain HTTP has no clipboard API, and this works on both. */
export function copyResults() {
  getSelection()?.selectAllChildren($("#tonight .chat"));
  labelCopy(document.execCommand("copy") ? "Copied" : "Copy the selected text");
  setTimeout(labelCopy, 3000);
}
