/** @import {Card, Side, Step} from "../scoring/types.js" */
import { isTimeUp } from "../scoring/endings.js";
import { hasPartners, nextNumber, onSheet } from "../scoring/game.js";
import { played } from "../scoring/scorecard.js";
import { isolated, nameKey } from "../scoring/text.js";
import { news } from "./wording.js";

const FEW_MINUTES = 5;

/** @param {Card} card @param {number} now */
export function heading({ game, ending }, now) {
  if (ending) return "Final";
  const isCalled = game.last_hand && nextNumber(game) >= game.last_hand;
  return isCalled || isTimeUp(game, now) ? "Last hand" : `Hand ${onSheet(game, nextNumber(game))}`;
}

/** @param {Card} card @param {number} now */
export function clock({ game, ending }, now) {
  if (ending || !game.ends_at) return { text: "", is_short: false, warning: "" };
  if (isTimeUp(game, now)) {
    const number = onSheet(game, nextNumber(game));
    const warning = `Time is up: hand ${number} is the last, and ends the game.`;
    return { text: "Time", is_short: true, warning };
  }
  const minutes = Math.max(Math.ceil((Date.parse(game.ends_at) - now) / 60_000), 1);
  return { text: `${minutes} min`, is_short: minutes <= FEW_MINUTES, warning: "" };
}

/** @param {Card} card @param {boolean} isHolder @param {boolean} isTonight */
export function offered(card, isHolder, isTonight) {
  const offers = {
    playing: !card.ending,
    ruling: !card.ending || played(card),
    stopped: card.game.stopped,
    next: isHolder || isTonight,
    swap: (isHolder || isTonight) && hasPartners(card.game),
    holder: isHolder,
  };
  return Object.entries(offers).flatMap(([name, isOffered]) => (isOffered ? name : []));
}

/** @param {Card} card @param {Step[]} steps */
export function notice(card, steps) {
  const step = steps.findLast(({ kind }) => kind !== "same");
  if (step?.kind === "tricks" && !card.ending) return news(card);
  return step ? change(step) : "";
}

/** @param {Step} step */
export function change(step) {
  if (["bids", "tricks", "same"].includes(step.kind)) return "";
  const done = { undo: "Took back", redo: "Put back" }[step.kind] ?? "Saved";
  return `${done} ${step.label}.${whoseBids(step)}`;
}

/** @param {Step} step */
function whoseBids(step) {
  const [was, now] = (step.patch?.sides ?? [[], []]).map((/** @type {Side[]} */ sides) =>
    sides.flatMap((side) => side.players.map((name) => name.trim())),
  );
  const before = was.map(nameKey);
  const moved = was.map((old, seat) => {
    const key = nameKey(now[seat]);
    const hasMoved = old && key && key !== before[seat] && before.includes(key);
    return hasMoved ? ` ${isolated(old)}’s bids are now ${isolated(now[seat])}’s.` : "";
  });
  return moved.join("");
}
