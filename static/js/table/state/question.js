// What a question between two phones shows: both results, from where they part.
/** @import {Game, Hand} from "../../scoring/types.js" */
/** @import {Kept} from "../../game/types.js" */
import { isBlank, isPlayed, same } from "../../game/deals.js";
import { choicesOf } from "../../game/hearing.js";
import { zip } from "../../game/line-up.js";
import * as the from "../../scoring/game.js";
import { played, score, totalsOf } from "../../scoring/scorecard.js";
import { tableLines } from "../../scoring/scorer.js";
import { figure, quantity } from "../../scoring/text.js";
import { howItEnded, said, standings, verdict, why } from "../../words/wording.js";
import { shortSides } from "./names.js";

const LABELS = { theirs: "Keep theirs", mine: "Use mine", both: "Both were played" };

/** @param {Kept} kept */
export function questionOf(kept) {
  const results = choicesOf(kept);
  if (!results.length) return null;
  const games = [results[0].game, results[1].game];
  const pairs = zip(handsOf(games[0]), handsOf(games[1]));
  const first = pairs.findIndex(([theirs, mine]) => !same(theirs, mine));
  const hands = pairs.map((pair, index) =>
    pair.map((hand, whose) => ({
      ...handCell(games[whose], index, hand),
      isAsked: !same(...pair),
    })),
  );
  const number = the.onSheet(kept.mine, first + 1);
  const who = kept.base ? "Another phone" : "The server";
  return {
    title: `${who} has ${first < 0 ? "this game" : `hand ${number}`} differently`,
    same: first < 0 ? "" : sameSoFar(number - 1),
    rows: [...settingRows(games), ...(first < 0 ? [] : hands.slice(first))],
    choices: results.map(({ choice, game }) => ({
      choice,
      label: LABELS[choice],
      leadsTo: leadsTo(game),
    })),
  };
}

/** @param {Game} game */
const handsOf = (game) => (isBlank(game.in_play) ? game.hands : [...game.hands, game.in_play]);

/** @param {Game} game @param {number} index @param {Hand | undefined} hand */
function handCell(game, index, hand) {
  if (!hand) return { heading: "No such hand", lines: [] };
  const lines = hand.map((entry, side) => {
    const cards = entry.bids.length || entry.tricks.length ? said(entry).replace(/^Bid /, "") : "";
    const rulings = why(tableLines(entry, the.trickWord(game.rules)));
    return {
      name: shortSides(game)[side],
      text: [cards, rulings].filter(Boolean).join(", ") || "nothing",
    };
  });
  return {
    heading: `Hand ${the.onSheet(game, index + 1)}${isPlayed(hand) ? "" : ", in play"}`,
    lines,
  };
}

/** A row for each thing besides the hands that the two results have differently. @param {Game[]} games */
function settingRows(games) {
  const options = Object.keys(games[0].rules).map(
    (name) =>
      (/** @type {any} */ { rules }) =>
        `${name.replaceAll("_", " ")}: ${rules[name] ?? "off"}`,
  );
  /** @type {((game: Game) => string)[]} */
  const settings = [
    (game) =>
      game.stopped ? `${howItEnded(score(game))}. ${verdict(score(game))}` : "Not stopped",
    (game) =>
      game.last_hand ? `Hand ${the.onSheet(game, game.last_hand)} is the last` : "No last hand",
    (game) =>
      `Time is up at ${new Date(game.ends_at ?? 0).toLocaleTimeString([], { timeStyle: "short" })}`,
    (game) =>
      the
        .sideNames(game)
        .map((name, i) => `${name} from ${figure(game.sides[i].start_score)}`)
        .join(", "),
    (game) =>
      the
        .seatsClockwise(game)
        .map((seat) => the.seatNames(game)[seat])
        .join(", "),
    ...options,
  ];
  const rows = settings.map((say) =>
    games.map((game) => ({ heading: say(game), lines: [], isAsked: true })),
  );
  return rows.filter(([theirs, mine]) => theirs.heading !== mine.heading);
}

/** @param {number} hands */
function sameSoFar(hands) {
  if (hands < 2) return hands ? "Hand 1 is the same on both." : "";
  return `Hands 1 ${hands > 2 ? "to" : "and"} ${hands} are the same on both.`;
}

/** Such as "134 to 0, after 2 hands". More than two sides need their names. @param {Game} game */
function leadsTo(game) {
  const card = score(game);
  const totals = totalsOf(card).map(figure);
  const scores = totals.length > 2 ? standings(card, shortSides(game)) : totals.join(" to ");
  return `${scores}, ${card.ending ? "over " : ""}after ${quantity(the.onSheet(game, played(card)), "hand")}`;
}
