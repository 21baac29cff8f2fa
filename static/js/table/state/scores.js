// What the tally, the sheet and the chart show. Most taps change only the pad, and so get the very
// same answer as last time, which tells the drawing that it has nothing to do.
/** @import {Card} from "../../scoring/types.js" */
import { sideNames } from "../../scoring/game.js";
import { figure, quantity } from "../../scoring/text.js";
import { needs } from "../../words/needs.js";
import { draw, rows, tally } from "../../words/sheet.js";

/** @template {unknown[]} A @template R @param {(...asked: A) => R} work @returns {(...asked: A) => R} */
function remembering(work) {
  /** @type {{asked: A, answer: R} | undefined} */
  let last;
  return (...asked) => {
    if (last?.asked.every((each, i) => each === asked[i])) return last.answer;
    last = { asked, answer: work(...asked) };
    return last.answer;
  };
}

export const tallyOf = remembering((/** @type {Card} */ card, /** @type {boolean} */ isTimeUp) => {
  const lines = needs(card, isTimeUp);
  return {
    title: `${sideNames(card.game).join(" v ")} · Spades Score`,
    draw: draw(card),
    sides: tally(card).map((side, i) => ({ ...side, need: lines[i] })),
  };
});

export const sheetOf = remembering(sheet);

/** @param {Card} card @param {boolean} canScore @param {number} [openDeal] */
function sheet(card, canScore, openDeal) {
  const [names, hands] = [sideNames(card.game), card.game.hands.length];
  return {
    rows: rows(card).map((row) => ({
      ...row,
      cells: row.cells.map((cell, side) => ({ ...cell, who: names[side] })),
      opens: canScore && (row.kind === "hand" || row.kind === "pending"),
      isOpen: row.deal === openDeal,
    })),
    label: hands > 1 ? `All ${quantity(hands, "hand")}` : "The sheet",
    isFolded: !!card.ending && canScore && hands > 1,
    inPlay: card.game.deals[hands],
    chart: card.ending && card.rows.length > 2 ? chartOf(card) : null,
  };
}

/** In percent, from the top left. @param {Card} card */
function chartOf({ game, rows }) {
  const totals = rows.flat().map((standing) => standing.total);
  const [low, high] = [Math.min(0, ...totals), Math.max(100, ...totals)];
  const x = (/** @type {number} */ hand) => ((100 * hand) / (rows.length - 1)).toFixed(1);
  const y = (/** @type {number} */ total) => ((100 * (high - total)) / (high - low)).toFixed(1);
  const marked = [0, Math.min(game.rules.win_score ?? high, high)];
  return {
    levels: marked.map((total) => ({ label: figure(total), y: `${y(total)}%` })),
    lines: game.sides.map((_, side) =>
      rows.map((row, hand) => `${x(hand)},${y(row[side].total)}`).join(" "),
    ),
  };
}
