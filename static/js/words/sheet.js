/** @import {Card, Cell, Count, Line, Row, Rules, Standing, Tally} from "../scoring/types.js" */
import { setLimits } from "../scoring/endings.js";
import * as the from "../scoring/game.js";
import { flags, now } from "../scoring/scorecard.js";
import { points, tableLines } from "../scoring/scorer.js";
import { capital, figure, isolated, quantity, signed, unfenced } from "../scoring/text.js";
import { said } from "./wording.js";

const [SIDE_ROOM, PARTNER_ROOM, NEAR_PENALTY] = [16, 7, 2];

const cell = (said = "", why = "", total = "", flag = "") => ({ said, why, total, flag });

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

/** @param {Card} card @returns {Tally[]} */
export function tally(card) {
  const [game, target] = [card.game, card.game.rules.win_score];
  const [names, partners] = [the.sideNames(game), shortNames(the.seatNames(game), PARTNER_ROOM)];
  return shortNames(names, SIDE_ROOM).map((cut, side) => {
    const isPair = the.hasPartners(game) && !game.sides[side].name.trim();
    const isLong = [...unfenced(names[side])].length > SIDE_ROOM;
    const pair = the.seatsOf(game, side).map((seat) => partners[seat]);
    const total = now(card)[side].total;
    return {
      name: names[side],
      short: isPair && isLong ? pair.join(" & ") : cut,
      total: figure(total),
      progress: target && Math.min(Math.max(Math.floor((100 * total) / target), 0), 100),
      lines: counts(game.rules, now(card)[side]).map(({ text, warn }) => ({
        text,
        warn: warn && !card.ending,
      })),
    };
  });
}

/** @param {Rules} rules @param {Standing} now @returns {Count[]} */
function counts(rules, now) {
  const [bag, limit] = [the.bagWord(rules), rules.bag_limit];
  const bags = { text: now.bags ? quantity(now.bags, bag) : `No ${bag}s`, warn: false };
  if (limit && now.bags) {
    bags.text = `${now.bags} of ${quantity(limit, bag)}`;
    bags.warn = limit - now.bags <= NEAR_PENALTY;
  }
  const sets = setLimits(rules, now).map(({ sets, limit, in_a_row }) => ({
    text: `${sets} of ${quantity(limit, "set")}${in_a_row && limit > 1 ? " in a row" : ""}`,
    warn: sets > 0 && sets + 1 >= limit,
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
    return cell(
      said(the.handOf(card.game, number)[side], true),
      after ? scored(after) : "After the end: not counted",
      after ? figure(after.total) : "",
      breach ? `${capital(breach)}.` : "",
    );
  });

/** @param {Card} card @returns {Cell[]} */
const pending = ({ game, ending }) =>
  game.in_play.map((entry) => {
    const why = reasons(tableLines(entry, the.trickWord(game.rules)));
    return why ? cell(ending ? "Left out of the score" : "To come", why) : cell();
  });

/** @param {Standing} after */
function scored(after) {
  const lines = after.lines.filter((line) => line.reason !== "made");
  const sum = points(after) ? signed(points(after)) : "+0";
  if (!lines.length) return sum;
  const leads = ["unbid", "made", "set", "nil"].includes(lines[0].kind);
  return sum + (leads ? " " : lines[0].kind === "renege" ? ", " : " with ") + reasons(lines);
}

/** @param {Line[]} lines */
const reasons = (lines) =>
  lines
    .map(({ kind, points, reason }) =>
      points && ["bag_penalty", "adjustment"].includes(kind)
        ? `${signed(points)} ${reason}`
        : reason,
    )
    .join(", ");
