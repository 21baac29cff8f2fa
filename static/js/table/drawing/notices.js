// Draws what the player must be told: what was just done, what waits, and a dispute.
/** @import {Hand} from "../../scoring/types.js" */
/** @import {Dispute, Kept, State} from "../state/types.js" */
import { $, all, list, set } from "../../lib/dom.js";
import { biddingOrder, seatNames, sideNames, trickWord } from "../../scoring/game.js";
import { numberOf } from "../../scoring/ledger.js";
import { tableLines } from "../../scoring/scorer.js";
import { quantity } from "../../scoring/text.js";
import { news, said, why } from "../../words/wording.js";
import { line } from "../connection/sync.js";
import { isNewHand, viewOf, withoutUndone } from "../state/outbox.js";
import { undoStacks } from "../state/taps.js";

/** Returns the notice, for screen readers. @param {Kept} kept */
export function drawNotice(kept) {
  const { ledger, card, game } = viewOf(kept);
  const step = ledger.steps.findLast(({ kind }) => kind !== "same");
  const isLatest =
    step && !kept.note && !kept.draft?.past.some(({ after }) => after === step.id) && !kept.fix;
  let text = kept.note ?? "";
  if (isLatest && step.kind === "tricks") text = card.ending ? "" : news(card);
  else if (isLatest && step.kind !== "bids") {
    text = `${{ undo: "Took back", redo: "Put back" }[step.kind] ?? "Saved"} ${step.label}.`;
  }
  set($("#notice"), null, { hidden: !text });
  set($("#notice span"), text);
  const canScore = line.role === "score" && !kept.gone;
  set($("#redo"), null, { hidden: !canScore || !(kept.undone || undoStacks(kept)[1].length) });
  // A hand that was entered twice has passed the deal twice.
  const deleted = Number.parseInt(
    Object.keys(step?.patch ?? {}).find((name) => name.endsWith(".tricks")) ?? "",
    10,
  );
  const wasLatest = isLatest && step.kind === "deletion" && deleted > (game.deals.at(-2) ?? 0);
  const dealer = biddingOrder(game).at(-2) ?? 0;
  const back = { hidden: !(canScore && wasLatest), value: dealer };
  set($("#deal-back"), `Move the deal back to ${seatNames(game)[dealer]}`, back);
  return text;
}

/** The one calm line. @param {Kept} kept @param {State} state @param {Dispute | null} dispute */
export function drawTrouble(kept, state, dispute) {
  const games = Object.values(state.games).filter((each) => !each.gone);
  const waiting = games.flatMap((each) => withoutUndone(each.outbox));
  const hands = waiting.filter(isNewHand).length;
  const held = games.find((each) => each !== kept && each.heard && viewOf(each).cause);
  const safe = line.isStored ? "safe on this phone" : "on this page only: keep it open";
  let text = "";
  if (dispute?.waits) text = dispute.title;
  else if (held) text = "Another game on this phone needs your choice.";
  else if (line.trouble && line.role === "watch") text = `${line.trouble} This score may be old.`;
  else if (line.trouble && hands)
    text = `${line.trouble} ${quantity(hands, "hand")} ${hands > 1 ? "are" : "is"} ${safe}.`;
  else if (line.trouble)
    text = `${line.trouble} ${waiting.length ? `Your changes are ${safe}` : "You can play on"}.`;
  set($("#trouble span"), text);
  const choices = dispute?.waits
    ? Object.keys(dispute.choices).map((label) => ({ label, "data-choice": label }))
    : [];
  const open = held && !dispute?.waits ? [{ label: "Open it", "data-game": held.uid }] : [];
  list($("#trouble p"), "button", [...choices, ...open], (button, { label, ...data }) =>
    set(button, label, { "data-choice": null, "data-game": null, ...data }),
  );
}

/** @param {Kept} kept @param {Dispute} dispute */
export function drawDispute(kept, { title, theirs, mine, choices }) {
  const { game } = viewOf(kept);
  /** @param {Hand | string | undefined} hand @param {number} side */
  const version = (hand, side) => {
    if (typeof hand !== "object") return hand ?? "";
    const entry = hand[side];
    const cards = entry.bids.length || entry.tricks.length ? said(entry) : "";
    return (
      [cards, why(tableLines(entry, trickWord(game.rules)))].filter(Boolean).join(", ") || "Nothing"
    );
  };
  set($("#dispute h2"), title);
  set($("#dispute table"), null, { hidden: !mine, class: !theirs && "alone" });
  const sides = sideNames(game).map((name, side) => [
    name,
    version(theirs, side),
    version(mine, side),
  ]);
  list($("#dispute tbody"), "versions", sides, (row, texts, side) => {
    set(row, null, { class: `s${side}` });
    for (const [i, cell] of all("th, td", row).entries()) set(cell, texts[i]);
  });
  list($("#dispute .buttons"), "button", Object.keys(choices), (button, label) =>
    set(button, label, { "data-choice": label }),
  );
}

/** The heading of a correction, and a way to remove each ruling alone.
 * @param {Kept} kept @param {number} deal @param {Hand} hand */
export function drawRulings(kept, deal, hand) {
  const { game, ledger } = viewOf(kept);
  const number = numberOf(ledger.facts, deal);
  set($("#fix h2"), `${kept.fix ? "Correct hand" : "Hand"} ${number}`);
  set($("[data-do=delete]"), null, { hidden: !kept.fix });
  const rulings = hand.flatMap((entry, side) =>
    tableLines(entry, trickWord(game.rules)).map((each) => ({
      text: `Remove for ${sideNames(game)[side]}: ${why([each])}`,
      ruling: `${each.kind} ${side}`,
    })),
  );
  list($("#rulings"), "button", rulings, (button, { text, ruling }) =>
    set(button, text, { "data-ruling": ruling }),
  );
}
