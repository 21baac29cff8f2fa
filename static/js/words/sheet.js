/** @import {Card, Cell, Count, Game, Row, Rules, Standing, Tally} from "../scoring/types.js" */
import { setLimits } from "../scoring/endings.js";
import * as the from "../scoring/game.js";
import { flags, now } from "../scoring/scorecard.js";
import { tableLines } from "../scoring/scorer.js";
import { capital, figure, isolated, quantity, unfenced } from "../scoring/text.js";
import { howItEnded, result, ruled, said, verdict, worked } from "./wording.js";

const [SIDE_ROOM, WINNER_ROOM, NEAR_PENALTY] = [16, 32, 2];

/** @returns {Cell} */
function cell(said = "", why = "", total = "", flag = "", points = "") {
  return { said, why, total, flag, points };
}

/** @param {string[]} names @param {number} room */
export function shortNames(names, room) {
  const [plain, end] = [names.map(unfenced), Math.floor(room / 2)];
  const forms = plain.map((name, place) => {
    const cut = (from = 0, to = Infinity) => [...name].slice(from, to).join("");
    if (!cut(room)) return [name, name, name];
    return [
      `${cut(0, room - 1).trimEnd()}…`,
      `${cut(0, room - end - 1)}…${cut(-end)}`,
      `${cut(0, room - 2)}…${place + 1}`,
    ];
  });
  return forms.map((own, i) => {
    const others = forms.filter((_, other) => plain[other] !== plain[i]);
    return isolated(
      own.find((short, way) => others.every((form) => form[way] !== short)) ?? own[2],
    );
  });
}

/** @param {Game} game */
export function shortSides(game, room = SIDE_ROOM) {
  const [names, partners] = [the.sideNames(game), shortNames(the.seatNames(game), room / 2 - 1)];
  return shortNames(names, room).map((cut, side) => {
    const isPair = the.hasPartners(game) && !game.sides[side].name.trim();
    const pair = the.seatsOf(game, side).map((seat) => partners[seat]);
    return isPair && [...unfenced(names[side])].length > room ? pair.join(" & ") : cut;
  });
}

/** @param {Card} card @returns {Tally[]} */
export function tally(card) {
  const [{ game, ending }, totals] = [card, now(card).map((standing) => standing.total)];
  const hasWon = (/** @type {number} */ side) => side === ending?.winner;
  const ranked = [...totals.keys()].sort(
    (a, b) => +hasWon(b) - +hasWon(a) || totals[b] - totals[a],
  );
  return shortSides(game).map((name, side) => ({
    title: hasWon(side) ? verdict(card, shortSides(game, WINNER_ROOM)[side]) : name,
    total: figure(totals[side]),
    counts: ending ? [] : counts(game.rules, now(card)[side]),
    place: ending ? ranked.indexOf(side) + 1 : 0,
    how: hasWon(side) ? howItEnded(card) : "",
  }));
}

/** @param {Card} card */
export const draw = (card) => (card.ending?.winner === null ? howItEnded(card) : "");

/** @param {Rules} rules @param {Standing} now @returns {Count[]} */
function counts(rules, now) {
  const limit = rules.bag_limit;
  const bags = {
    text: quantity(now.bags, the.bagWord(rules)),
    warn: !!limit && now.bags > 0 && limit - now.bags <= NEAR_PENALTY,
    meter: limit ? [Math.min(now.bags, limit), limit] : null,
  };
  const sets = setLimits(rules, now).map(({ sets, limit, in_a_row }) => ({
    text: `${sets} of ${quantity(limit, "set")}${in_a_row && limit > 1 ? " in a row" : ""}`,
    warn: sets > 0 && sets + 1 >= limit,
    meter: null,
  }));
  return the.hasBags(rules) ? [bags, ...sets] : sets;
}

/** @param {Card} card @returns {Row[]} */
export function rows(card) {
  const game = card.game;
  /** @type {Row[]} */
  const dealt = game.misdeals.map((deal) => ({
    kind: "misdeal",
    number: "",
    deal,
    cells: [],
    note: "Misdeal",
  }));
  for (const [index, deal] of game.deals.entries()) {
    const kind = index < game.hands.length ? "hand" : "pending";
    const cells = kind === "hand" ? hand(card, index + 1) : pending(card);
    const number = `${the.onSheet(game, index + 1)}`;
    if (cells.some((cell) => cell.said)) dealt.push({ kind, number, deal, cells, note: "" });
  }
  return [...paper(card), ...dealt.sort((a, b) => Number(a.deal) - Number(b.deal))];
}

/** @param {Card} card @returns {Row[]} */
function paper({ game: { rules, start_hands }, rows }) {
  const cells = rows[0].map((start) => {
    const brought =
      start.bags && the.hasBags(rules) ? [quantity(start.bags, the.bagWord(rules))] : [];
    if (start.all_sets && setLimits(rules, start).length)
      brought.push(quantity(start.all_sets, "set"));
    return cell("From paper", brought.join(", "), figure(start.total));
  });
  if (!start_hands && cells.every((cell) => !cell.why && cell.total === "0")) return [];
  return [{ kind: "paper", number: `${start_hands || ""}`, deal: null, cells, note: "" }];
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
    return why ? cell(ending ? "Left out of the score" : "To come", why) : cell();
  });
