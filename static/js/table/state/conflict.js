// What a conflict between two phones shows: both sheets from where they part, and each choice.
/** @import {Game, Hand} from "../../scoring/types.js" */
/** @import {Change, Copy} from "../../game/types.js" */
/** @typedef {Record<string, {label: string, shown: Record<string, string>}>} OptionWords */
import { droppedChanges } from "../../game/changes.js";
import { isEqual } from "../../game/equal.js";
import { conflictResults } from "../../game/replies.js";
import { hasBidsOrTricks, isBlank, isFinished } from "../../game/slots.js";
import { onSheet, seatNames, seatsClockwise, sideNames, trickWord } from "../../scoring/game.js";
import { played, score, totalsOf } from "../../scoring/scorecard.js";
import { tableLines } from "../../scoring/scorer.js";
import { figure, listed, quantity } from "../../scoring/text.js";
import { howItEnded, said, standings, verdict, why } from "../../words/wording.js";
import { nameOfChange } from "./change-words.js";
import { shortSides } from "./names.js";

const LABELS = { theirs: "Keep theirs", mine: "Use mine", both: "Both were played" };
const MOST_NAMED = 3;
const DAY_MS = 24 * 3_600_000;

/** @param {Copy} copy @param {OptionWords} optionWords @param {number} now */
export function conflictOf(copy, optionWords, now) {
  const { mine, sync, about } = copy;
  if (sync.state !== "conflict") return null;
  const results = conflictResults(copy);
  const games = [results[0].game, results[1].game];
  const hands = handRows(games);
  const first = hands.findIndex(([cell]) => cell.differs);
  const subject = first < 0 ? "this game" : `hand ${onSheet(mine, first + 1)}`;
  const restored = sync.base ? "" : "The server seems to have been restored from a backup.";
  return {
    title: `${sync.base ? "Another phone" : "The server"} has ${subject} differently`,
    help: [restored, first > 0 && sameUpTo(onSheet(mine, first))].filter(Boolean).join(" "),
    times: [about.changedAt, copy.changedAt].map(
      (time) => `last changed ${timeInWords(time, now)}`,
    ),
    rows: [...settingRows(games, optionWords), ...(first < 0 ? [] : hands.slice(first))],
    choices: results.map(({ choice, game }) => ({
      choice,
      label: LABELS[choice],
      totals: totalsInWords(game),
      drops: dropsInWords(game, { my: mine, their: sync.theirs.game }, sync.base?.game),
    })),
  };
}

/** A time that is not today's has its day too. @param {number} time @param {number} now */
function timeInWords(time, now) {
  const date = new Date(time);
  const isToday = now - time < DAY_MS && date.getDate() === new Date(now).getDate();
  const day = isToday ? {} : /** @type {const} */ ({ day: "numeric", month: "short" });
  return date.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
}

/** @param {Game[]} games Theirs and mine. */
function handRows(games) {
  const sheets = games.map(({ hands, in_play }) =>
    isBlank(in_play) ? hands : [...hands, in_play],
  );
  return Array.from({ length: Math.max(sheets[0].length, sheets[1].length) }, (_, index) => {
    const differs = !isEqual(sheets[0][index], sheets[1][index]);
    return games.map((game, i) => ({ ...handCell(game, index + 1, sheets[i][index]), differs }));
  });
}

/** @param {Game} game @param {number} number @param {Hand | undefined} hand */
function handCell(game, number, hand) {
  if (!hand) return { heading: "No such hand", lines: [] };
  const lines = hand.map((entry, side) => {
    const entered = hasBidsOrTricks(hand) ? said(entry).replace(/^Bid /, "") : "";
    const rulings = why(tableLines(entry, trickWord(game.rules)));
    const text = [entered, rulings].filter(Boolean).join(", ") || "nothing";
    return { name: shortSides(game)[side], text };
  });
  return { heading: `Hand ${onSheet(game, number)}${isFinished(hand) ? "" : ", in play"}`, lines };
}

/** A row for each thing besides the hands that the two games have differently.
 * @param {Game[]} games @param {OptionWords} optionWords */
function settingRows(games, optionWords) {
  const [theirs, mine] = games.map((game) => settingsInWords(game, optionWords));
  return theirs.flatMap((text, i) => {
    if (text === mine[i]) return [];
    return [[text, mine[i]].map((heading) => ({ heading, lines: [], differs: true }))];
  });
}

/** @param {Game} game @param {OptionWords} optionWords */
function settingsInWords(game, optionWords) {
  const card = score(game);
  const starts = game.sides.map(
    (side, i) => `${sideNames(game)[i]} from ${figure(side.start_score)}`,
  );
  const timeUp = game.ends_at && Date.parse(game.ends_at);
  const options = Object.entries(optionWords).map(([name, { label, shown }]) => {
    const value = /** @type {any} */ (game.rules)[name];
    return `${label}: ${shown[value] ?? value}`;
  });
  return [
    game.stopped ? `${howItEnded(card)}. ${verdict(card)}` : "Not stopped",
    game.last_hand ? `Hand ${onSheet(game, game.last_hand)} is the last` : "No last hand",
    timeUp ? `Time is up at ${timeInWords(timeUp, timeUp)}` : "No clock",
    starts.join(", "),
    seatsClockwise(game)
      .map((seat) => seatNames(game)[seat])
      .join(", "),
    ...options,
  ];
}

/** @param {number} hands */
function sameUpTo(hands) {
  if (hands === 1) return "Hand 1 is the same on both.";
  return `Hands 1 ${hands > 2 ? "to" : "and"} ${hands} are the same on both.`;
}

/** Such as "134 to 0, after 2 hands". More than two sides need their names. @param {Game} game */
function totalsInWords(game) {
  const card = score(game);
  const totals = totalsOf(card).map(figure);
  const scores = totals.length > 2 ? standings(card, shortSides(game)) : totals.join(" to ");
  const hands = quantity(onSheet(game, played(card)), "hand");
  return `${scores}, ${card.ending ? "over " : ""}after ${hands}`;
}

/** Such as "Drops their hand 3 and their correction to hand 1".
 * @param {Game} result @param {Record<string, Game>} games @param {Game | undefined} base */
function dropsInWords(result, games, base) {
  /** @param {Change} change */
  function nameOf(change) {
    // With no base, nobody knows which of the two phones made the correction.
    if (!base && change.kind === "correction") return `version of hand ${change.hand}`;
    return nameOfChange(change, result.rules);
  }
  const names = Object.entries(games).flatMap(([whose, game]) =>
    droppedChanges(result, game, base).map(
      (each) => `${whose} ${nameOf(each).replace(/^the /, "")}`,
    ),
  );
  const more = names.length - MOST_NAMED;
  const named = more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names;
  return names.length ? `Drops ${listed(named)}` : "Drops no hand";
}
