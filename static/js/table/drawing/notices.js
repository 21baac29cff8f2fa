// Draws what the player must be told: what was just done, what waits, and an open correction.
/** @import {Screen} from "../state/screen.js" */
import { $, list, set } from "../../lib/dom.js";

/** @param {Screen["notice"]} notice */
export function drawNotice({ text, isNews, canRedo, dealBack }) {
  set($("#notice"), null, { hidden: !text, class: isNews ? "note news" : "note" });
  set($("#notice span"), text);
  set($("#redo"), null, { hidden: !canRedo });
  const { dealer = 0, label = "" } = dealBack || {};
  set($("#deal-back"), label, { hidden: !dealBack, value: dealer });
}

/** @param {Screen} screen */
export function drawTrouble({ trouble, dispute }) {
  const waits = dispute?.waits ? dispute : null;
  set($("#trouble span"), [waits?.title, trouble.text].filter(Boolean).join(" "));
  /** @type {{label: string, choice?: string, game?: string}[]} */
  const buttons = (waits?.choices ?? []).map(({ label, choice }) => ({ label, choice }));
  if (trouble.disputed) buttons.push({ label: "Open it", game: trouble.disputed });
  list($("#trouble p"), "button", buttons, (button, { label, choice, game }) =>
    set(button, label, { "data-choice": choice, "data-game": game }),
  );
}

/** @param {Screen["fix"]} fix */
export function drawFix(fix) {
  set($("#fix"), null, { hidden: !fix });
  if (!fix) return;
  set($("#fix h2"), fix.title);
  set($("[data-do=delete]"), null, { hidden: !fix.canDelete });
  list($("#rulings"), "button", fix.rulings, (button, { text, ruling }) =>
    set(button, text, { "data-ruling": ruling }),
  );
}
