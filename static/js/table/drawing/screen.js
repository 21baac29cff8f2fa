// Draws what state/screen.js has worked out. Nothing in this folder decides what is shown.
/** @import {Screen} from "../state/screen.js" */
import { $, all, list, set } from "../../lib/dom.js";
import { drawConflict } from "./conflict.js";
import { drawPad, drawScored } from "./pad.js";
import { drawTally } from "./scores.js";

/** @param {string} id */
export function showPart(id) {
  set(document.body, null, { "data-part": id });
  set($(".dock"), null, { hidden: false });
  for (const part of all(".dock > [id]")) set(part, null, { hidden: part.id !== id });
}

/** @param {Screen} screen @param {string} link */
export function drawScreen(screen, link) {
  drawBar(screen, link);
  set(document.body, null, { "data-over": screen.showsResult, "data-empty": false });
  drawTally(screen.tally);
  drawNotices(screen);
  drawOpenRow(screen.openRow);
  if (screen.pad) {
    drawPad(screen.pad);
    drawScored(screen.scored);
    set($("#keys"), null, { inert: !!screen.scored });
  }
  if (screen.conflict) drawConflict(screen.conflict);
  if (screen.deadLink) drawDeadLink(screen.deadLink);
  if (screen.part === "in-play") set($("#in-play"), screen.inPlay);
  showPart(screen.part);
}

/** @param {Screen} screen @param {string} link */
function drawBar({ heading, rules, clock, undoes, offered, oneBid }, link) {
  set($("h1"), heading);
  set($("#rules span"), rules);
  set($("#clock"), clock.text, { hidden: !clock.text, class: clock.isShort && "warning" });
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

/** @param {Screen} screen */
function drawNotices({ notice, connection, clock }) {
  set($("#notice"), null, { hidden: !notice.text });
  $("#notice").classList.toggle("news", notice.isNews);
  $("#notice").classList.toggle("routine", !notice.isNews && !notice.canRedo);
  set($("#notice span"), notice.text);
  set($("#redo"), null, { hidden: !notice.canRedo });
  set($("#deal-back"), notice.dealBack, { hidden: !notice.dealBack });
  set($("#time-up"), clock.warning);
  set($("#trouble span"), connection.text);
  set($("#trouble [data-do=file]"), null, { hidden: !connection.offersFile });
  set($("#other-copy"), null, { hidden: !connection.otherCopy, "data-game": connection.otherCopy });
}

/** @param {Screen["openRow"]} row */
function drawOpenRow(row) {
  set($("#open-row"), null, { hidden: !row });
  set(document.body, null, { "data-open-row": row?.kind });
  if (!row) return;
  set($("#open-row h2"), row.title);
  set($("[data-do=delete]"), null, { hidden: row.kind === "pending" });
  list($("#rulings"), "button", row.rulings, (button, { text, ruling }) =>
    set(button, text, { "data-ruling": ruling }),
  );
}

/** @param {NonNullable<Screen["deadLink"]>} deadLink */
function drawDeadLink({ text, offersImport }) {
  set($("#gone p"), text);
  set($("#gone button"), null, { hidden: false });
  set($("#import"), null, { hidden: !offersImport });
}
