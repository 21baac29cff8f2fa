// Each file here and in words/ is the twin of the Python module of its name, which has the comments.
/** @import {Card, Game, Hand, Standing} from "./types.js" */
import { breach, deficits } from "./bidding.js";
import { endingAfter, endingByStop } from "./endings.js";
import { handOf, tricksOf } from "./game.js";
import { scoreSide, starting } from "./scorer.js";

/** @param {Card} card */
export const played = (card) => card.rows.length - 1;

/** @param {Card} card */
export const now = (card) => card.rows[played(card)];

/** @param {Card} card */
export const totalsOf = (card) => now(card).map((standing) => standing.total);

/** @param {Card} card @param {number} number */
export const deficitsBefore = (card, number) =>
  deficits((card.rows[number - 1] ?? now(card)).map((standing) => standing.total));

/** @param {Card} card @param {number} number */
export const flags = (card, number) =>
  handOf(card.game, number).map((entry, side) =>
    breach(card.game, number, entry, deficitsBefore(card, number)[side]),
  );

/** @param {Game} game @returns {Card} */
export function score(game) {
  const rows = [game.sides.map((side) => starting(game.rules, side))];
  for (const [index, hand] of game.hands.entries()) {
    rows.push(scoreHand(game, hand, rows[index]));
    const ending = endingAfter(game, index + 1, hand, rows[index + 1]);
    if (ending) return { game, rows, ending };
  }
  return { game, rows, ending: endingByStop(game, rows[game.hands.length]) };
}

/** @param {Game} game @param {Hand} hand @param {Standing[]} before */
export const scoreHand = (game, hand, before) =>
  hand.map((entry, side) => scoreSide(game.rules, entry, before[side], tricksOf(game)));

/** @param {Card} card */
export const forfeitOf = ({ game, ending }) => (ending?.reason === "forfeit" ? game.forfeit : null);

/** @param {Card} card */
export function comeback(card) {
  const winner = card.ending?.winner ?? null;
  if (winner === null || forfeitOf(card) !== null) return 0;
  return Math.max(0, ...card.rows.slice(1).map((_, i) => deficitsBefore(card, i + 1)[winner]));
}
