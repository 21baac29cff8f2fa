// The lines above the pad: what was just done, and what has not been saved.
import { $, fill, make, say } from "./dom.js";
import { current, isWaiting, latest } from "./draft.js";
import { bidsOf } from "./pad.js";
import { count } from "./questions.js";

// `trouble` is why the server is out of reach, if it is.
export function drawTrouble(trouble) {
  const button = (action, text) => make("button", { "data-do": action }, text);
  const discard = button("discard", "Discard mine");
  const { deal, entry, unsent, refused } = current();
  const { won } = count(deal, entry);
  const tricks = (side) => (won ? `, won ${won[side]}` : "");
  const mine = deal.sides
    .map((name, side) => `${name} ${bidsOf(deal, entry, side) || "no bid"}${tricks(side)}`)
    .join("; ");
  let text = "",
    buttons = [];
  if (refused) {
    const isRecorded = deal.number < latest.number;
    text = `${refused} Yours: ${mine}. ${isRecorded ? "If yours is right, tap the hand to correct it." : ""}`;
    buttons = [
      discard,
      !latest.over && button("insist", isRecorded ? `Add as hand ${latest.number}` : "Save mine"),
    ];
  } else if (trouble && isWaiting()) {
    text = `${trouble} Hand ${deal.number} is waiting on this phone, and will be sent: ${mine}.`;
  } else if (trouble) {
    text = latest.over ? trouble : `${trouble} You can still enter one hand.`;
  } else if (!unsent && deal.version < latest.version) {
    text = `The game has changed since you began hand ${deal.number}.`;
    buttons = [discard];
  }
  fill($("trouble"), text ? [make("span", {}, text), ...buttons.filter(Boolean)] : []);
}

export function notify(text, canRedo = false) {
  $("notice").hidden = !text;
  $("notice").firstElementChild.textContent = text;
  $("redo").hidden = !canRedo;
  announce(text);
}

// For screen readers, followed by the question that the pad is asking.
export function announce(text) {
  say($("pad").hidden ? text : `${text} ${$("question").textContent}. ${$("hint").textContent}`);
}
