// Draws what state/screen.js has worked out. Nothing in this folder decides what is shown.
/** @import {Screen} from "../state/screen.js" */
/** @import {Kept} from "../state/types.js" */
import { $, all, list, set } from "../../lib/dom.js";
import { drawDispute } from "./dispute.js";
import { drawFix, drawNotice, drawTrouble } from "./notices.js";
import { drawPad } from "./pad.js";
import { drawTally } from "./scores.js";

/** @param {string} id */
function showPart(id) {
  set(document.body, null, { "data-part": id });
  for (const part of all(".dock > [id]")) set(part, null, { hidden: part.id !== id });
}

/** @param {Screen} screen @param {string} link */
export function drawScreen(screen, link) {
  drawBar(screen, link);
  set(document.body, null, { "data-over": screen.showsResult });
  drawTally(screen.tally);
  drawNotice(screen.notice);
  drawTrouble(screen);
  drawFix(screen.fix);
  if (screen.pad) drawPad(screen.pad);
  if (screen.part === "dispute" && screen.dispute) drawDispute(screen.dispute);
  if (screen.part === "in-play") set($("#in-play"), screen.inPlay);
  showPart(screen.part);
}

/** @param {Screen} screen @param {string} link */
function drawBar({ heading, rules, clock, undoes, offered, oneBid }, link) {
  set($("h1"), heading);
  set($("#rules span"), rules);
  set($("#clock"), clock.text, { hidden: !clock.text, class: clock.is_short && "warning" });
  set($("#time-up"), clock.warning);
  for (const each of all("[data-path]")) set(each, null, { href: link + each.dataset.path });
  for (const each of all("[data-when]")) {
    set(each, null, { hidden: !offered.includes(each.dataset.when) });
  }
  if (!$("#undo")) return; // A watcher has no controls.
  set($("#undo"), null, { disabled: !undoes });
  list($("#one-bid"), "button", oneBid, (button, { side, label }) =>
    set(button, label, { "data-one": side }),
  );
}

/** A game whose link is dead takes no more hands, and can still be saved. @param {Kept | undefined} kept */
export function drawGone(kept) {
  set(document.body, null, { "data-empty": !kept?.heard });
  const waits = kept?.outbox.length
    ? " What was not sent stays on this phone, and goes if the game is opened here again."
    : "";
  set($("#gone p"), kept?.gone ? kept.gone + waits : "No connection. This page needs the server.");
  set($("[data-do=file]"), null, { hidden: !kept?.heard });
  if (!kept?.heard) showPart("gone");
}
