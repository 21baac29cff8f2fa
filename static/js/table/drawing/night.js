// Draws what state/tonight.js has worked out: tonight's tally, and the way to another game.
/** @import {tonightOf} from "../state/tonight.js" */
import { $, copyText, list, set } from "../../lib/dom.js";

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

const labelCopy = () => set($("#tonight button"), "Copy tonight’s results");

export function copyResults() {
  copyText($("#tonight .chat"), $("#tonight button"));
  setTimeout(labelCopy, 3000);
}
