/** @import {Card} from "../scoring/types.js" */
/** @typedef {{names: string[], players: string[][], totals: number[], winner: number | null, forfeit: number | null}} Result */
/** @typedef {number[][]} Sat */
import { sideNames } from "../scoring/game.js";
import { forfeitOf, totalsOf } from "../scoring/scorecard.js";
import { figure, isolated, listed, nameKey, quantity } from "../scoring/text.js";

/** @param {Card} card @returns {Result} */
export const resultOf = (card) => ({
  names: sideNames(card.game),
  players: card.game.sides.map((side) => side.players),
  totals: totalsOf(card),
  winner: card.ending?.winner ?? null,
  forfeit: forfeitOf(card),
});

/** @param {Result[]} results */
export function tally(results) {
  const lines = alwaysTogether(results).map(({ people, sat }) => ({
    who: called(people, sat, results),
    wins: sat.filter(([game, side]) => results[game].winner === side).length,
  }));
  const winners = lines.filter(({ wins }) => wins).sort((a, b) => b.wins - a.wins);
  const others = lines.flatMap(({ who, wins }) => (wins ? [] : who)).join(", ");
  return others ? [...winners, { who: others, wins: 0 }] : winners;
}

/** @param {Result[]} results */
export function asChat(results) {
  const games = results.map((result, i) => `${i + 1}. ${told(result)}`);
  const wins = tally(results).map(({ who, wins }) => `${who}: ${quantity(wins, "win")}`);
  return [`♠ ${title(results)}`, ...games, "", ...wins].join("\n");
}

/** @param {Result[]} results */
export const title = (results) => `Tonight, ${quantity(results.length, "game")}`;

/** @param {Result} result @param {number} side */
function peopleOn(result, side) {
  const named = result.players[side].map((name) => isolated(name.trim())).filter(Boolean);
  return named.length ? named : [result.names[side]];
}

/** @param {Result[]} results */
function alwaysTogether(results) {
  /** @type {Map<string, {name: string, sat: Map<string, number[]>}>} */
  const people = new Map();
  for (const [game, result] of results.entries()) {
    for (const side of result.names.keys()) {
      for (const name of peopleOn(result, side)) {
        const person = people.get(nameKey(name)) ?? { name, sat: new Map() };
        people.set(nameKey(name), person);
        person.sat.set(`${game} ${side}`, [game, side]);
      }
    }
  }
  /** @type {Map<string, {people: string[], sat: Sat}>} */
  const groups = new Map();
  for (const { name, sat } of people.values()) {
    const key = [...sat.keys()].join();
    groups.set(key, { people: [...(groups.get(key)?.people ?? []), name], sat: [...sat.values()] });
  }
  return [...groups.values()];
}

/** @param {string[]} people @param {Sat} sat @param {Result[]} results */
function called(people, sat, results) {
  const [name, ...others] = new Set(sat.map(([game, side]) => results[game].names[side]));
  const isWhole = people.length === peopleOn(results[sat[0][0]], sat[0][1]).length;
  return isWhole && !others.length ? name : people.join(" & ");
}

/** @param {Result} result */
function told({ names, totals, winner, forfeit }) {
  const sides = [...names.keys()].sort((a, b) => totals[b] - totals[a]);
  const byForfeit = forfeit === null ? "" : ` (a forfeit by ${names[forfeit]})`;
  if (winner === null) {
    const scores = sides.map((side) => `${names[side]} ${figure(totals[side])}`);
    return `A draw: ${scores.join(", ")}${byForfeit}`;
  }
  const losers = sides.filter((side) => side !== winner && side !== forfeit);
  if (forfeit !== null && !losers.length)
    return `${names[winner]} beat ${names[forfeit]} by forfeit`;
  const beaten = listed(losers.map((side) => names[side]));
  const scores = listed(losers.map((side) => figure(totals[side])));
  return `${names[winner]} beat ${beaten}, ${figure(totals[winner])} to ${scores}${byForfeit}`;
}
