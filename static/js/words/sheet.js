/** @import {Card, Cell, Row} from "../scoring/types.js" */
import { setLimits } from "../scoring/endings.js";
import * as the from "../scoring/game.js";
import { flags } from "../scoring/scorecard.js";
import { tableLines } from "../scoring/scorer.js";
import { capital, figure, quantity } from "../scoring/text.js";
import { result, ruled, said, worked } from "./wording.js";

/** @returns {Cell} */
function cell(said = "", why = "", total = "", flag = "", points = "") {
  return { said, why, total, flag, points };
}

/** @param {Row["kind"]} kind @param {string} number @param {number} hand_id @param {Cell[]} cells @returns {Row} */
const row = (kind, number, hand_id, cells, note = "") => ({ kind, number, hand_id, cells, note });

/** @param {Card} card */
export function rows(card) {
  const { game } = card;
  const found = paper(card);
  for (const [index, misdeals] of the.misdealsBefore(game).entries()) {
    const id = game.deals[index];
    const shown = `${the.onSheet(game, index + 1)}`;
    found.push(...Array(misdeals).fill(row("misdeal", "", id, [], "Misdeal")));
    if (index < game.hands.length) {
      found.push(row("hand", shown, id, hand(card, index + 1)));
    } else if (pending(card).some((each) => each.said)) {
      found.push(row("pending", shown, id, pending(card)));
    }
  }
  return found;
}

/** @param {Card} card @returns {Row[]} */
function paper(card) {
  const { rules, start_hands } = card.game;
  const cells = card.rows[0].map((start) => {
    const brought = [];
    if (start.bags && the.hasBags(rules)) brought.push(quantity(start.bags, the.bagWord(rules)));
    if (start.all_sets && setLimits(rules, start).length) {
      brought.push(quantity(start.all_sets, "set"));
    }
    return cell("From paper", brought.join(", "), figure(start.total));
  });
  if (!start_hands && cells.every((each) => !each.why && each.total === "0")) return [];
  return [row("paper", `${start_hands || ""}`, 0, cells)];
}

/** @param {Card} card @param {number} number @returns {Cell[]} */
const hand = (card, number) =>
  flags(card, number).map((breach, side) => {
    const after = card.rows[number]?.[side];
    const played = said(the.handOf(card.game, number)[side], true);
    const flag = breach ? `${capital(breach)}.` : "";
    if (!after) return cell(played, "After the end: not counted", "", flag);
    return cell(played, worked(after.lines), figure(after.total), flag, result(after.lines));
  });

/** @param {Card} card @returns {Cell[]} */
const pending = ({ game, ending }) =>
  game.in_play.map((entry) => {
    const why = ruled(tableLines(entry, the.trickWord(game.rules)));
    const state = ending ? "Left out of the score" : "To come";
    return why ? cell(state, why) : cell();
  });
