// Draws the pad: the bids so far, the question, and the keys or the card in their place.
/** @import {Screen} from "../state/screen.js" */
import { $, all, list, set } from "../../lib/dom.js";

/** @param {NonNullable<Screen["pad"]>} pad */
export function drawPad(pad) {
  list($("#bids"), "chip", pad.seats, (chip, { seat, side, name, text, isAsked, hasBid }) => {
    set(chip, null, { class: `s${side}`, "data-seat": seat, "aria-current": isAsked });
    set($("span", chip), name);
    set($("b", chip), text, { class: !hasBid && !isAsked && "help" });
  });
  set($("#ask"), null, { class: `s${pad.side}`, "data-asks": pad.kind });
  set($("#question"), pad.question);
  set($("#hint"), pad.hint);
  set($("[data-key=blind]"), null, { hidden: !pad.mayGoBlind, "aria-pressed": `${pad.isBlind}` });
  set($("#rebid"), null, { hidden: pad.seatToRebid === undefined, "data-seat": pad.seatToRebid });
  list($("#sides"), "chip", pad.sides, (chip, { name, said, isAsked, isNilOnly }, side) => {
    set(chip, null, { class: `s${side}`, "data-side": side, "aria-pressed": `${isAsked}` });
    set(chip, null, { disabled: isNilOnly });
    set($("span", chip), name);
    set($("b", chip), said);
  });
  list($("#who"), "button", pad.who, (button, { seat, name }) =>
    set(button, name, { "data-who": seat }),
  );
  for (const button of all("#keys [data-key]")) {
    const key = pad.keys[button.dataset.key];
    set(button, null, { hidden: !key, disabled: !key?.isOffered, class: key?.look || null });
    set(button, null, { "aria-description": key?.look === "set" && "set" });
    set($("small", button), key?.word ?? "", { class: key?.isLoss && "lost" });
  }
}

/** @param {Screen["scored"]} scored */
export function drawScored(scored) {
  set($("#scored"), null, { hidden: !scored });
  if (!scored) return;
  set($("#scored > b"), scored.title);
  set($("#call-outs"), scored.callOuts);
  list($("#scored-sides"), "result", scored.sides, (box, { name, took, points }, side) => {
    set(box, null, { class: `s${side}` });
    for (const [i, text] of [name, took, points].entries()) set(box.children[i], text);
  });
}
