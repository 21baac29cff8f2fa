// What the totals, the sheet and the chart show.
/** @import {Card, Rules, Standing} from "../../scoring/types.js" */
import { setLimits } from "../../scoring/endings.js";
import { bagWord, hasBags, sideNames } from "../../scoring/game.js";
import { forfeitOf, now, played, totalsOf } from "../../scoring/scorecard.js";
import { figure, quantity } from "../../scoring/text.js";
import { feats } from "../../words/feats.js";
import { needs } from "../../words/needs.js";
import { rows } from "../../words/sheet.js";
import { howItEnded, verdict } from "../../words/wording.js";
import { shortSides } from "./names.js";

const NEAR_PENALTY = 2; // In bags.

/** @param {Card} card @param {boolean} isTimeUp */
export function tallyOf(card, isTimeUp) {
  const { game, ending } = card;
  const totals = totalsOf(card);
  const hasWon = (/** @type {number} */ side) => Number(side === ending?.winner);
  const merit = (/** @type {number} */ side) => hasWon(side) - Number(side === forfeitOf(card));
  const ranked = [...totals.keys()].sort((a, b) => merit(b) - merit(a) || totals[b] - totals[a]);
  const how =
    (ending ? howItEnded(card) : "") + (game.played_on ? `, ${dayInWords(game.played_on)}` : "");
  const needed = needs(card, isTimeUp);
  return {
    title: `${sideNames(game).join(" v ")} · Spades Score`,
    draw: ending?.winner === null ? how : "",
    sides: shortSides(game).map((name, side) => ({
      title: hasWon(side) ? verdict(card, name) : name,
      total: figure(totals[side]),
      need: needed[side],
      counts: ending ? [] : counts(game.rules, now(card)[side]),
      place: ending ? ranked.indexOf(side) + 1 : 0,
      how: hasWon(side) ? how : "",
    })),
  };
}

/** A result's date is the same in every time zone. @param {string} day */
const dayInWords = (day) =>
  new Date(day).toLocaleDateString([], { dateStyle: "medium", timeZone: "UTC" });

/** A side's bags and sets. `limit` is that of the bags' meter. @param {Rules} rules @param {Standing} standing */
function counts(rules, standing) {
  const lines = setLimits(rules, standing).map(({ sets, limit, in_a_row }) => ({
    text: `${sets} of ${quantity(limit, "set")}${in_a_row && limit > 1 ? " in a row" : ""}`,
    warn: sets > 0 && sets + 1 >= limit,
    held: 0,
    limit: 0,
  }));
  if (!hasBags(rules)) return lines;
  const { bags } = standing;
  const limit = rules.bag_limit ?? 0;
  const warn = limit > 0 && bags > 0 && limit - bags <= NEAR_PENALTY;
  return [
    { text: quantity(bags, bagWord(rules)), warn, held: Math.min(bags, limit), limit },
    ...lines,
  ];
}

/** @param {Card} card @param {boolean} canScore @param {{kind: string, handId: number} | null} open */
export function sheetOf(card, canScore, open) {
  const names = sideNames(card.game);
  const hands = card.game.hands.length;
  return {
    rows: rows(card).map((row) => ({
      ...row,
      cells: row.cells.map((cell, side) => ({ ...cell, who: names[side] })),
      opens: canScore,
      isLast: row.kind === "hand" && row.hand_id === card.game.deals[played(card) - 1],
      isOpen: row.kind === open?.kind && row.hand_id === open.handId,
    })),
    feats: card.ending ? feats(card) : [],
    label: `All ${quantity(hands, "hand")}`,
    isFolded: !!card.ending && canScore && played(card) > 0 && hands > 1,
    hands,
    chart: card.ending && card.rows.length > 2 ? chartOf(card) : [],
  };
}

/** Each side's line, in percent from the top left. @param {Card} card */
function chartOf({ game, rows }) {
  const totals = rows.flat().map((standing) => standing.total);
  const high = Math.max(100, ...totals);
  const range = high - Math.min(0, ...totals);
  return game.sides.map((_, side) =>
    rows.map((row, hand) => [
      (100 * hand) / (rows.length - 1),
      (100 * (high - row[side].total)) / range,
    ]),
  );
}
