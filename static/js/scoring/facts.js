/** @import {Facts, Game, Hand, Patch, Tail} from "./types.js" */

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** A time as facts hold it. @param {number} ms */
export const timeAt = (ms) => new Date(ms).toISOString().replace(/\.\d+/, "");

/** @param {number} deal @param {Hand} hand */
export function dealFacts(deal, hand) {
  /** @type {Facts} */
  const facts = {};
  for (const part of /** @type {const} */ (["bids", "tricks"])) {
    const sides = hand.map((entry) => entry[part]);
    if (sides.flat().length) facts[`${deal}.${part}`] = sides;
  }
  for (const [side, entry] of hand.entries()) {
    if (entry.penalty_tricks) facts[`${deal}.renege${side}`] = entry.penalty_tricks;
    if (entry.adjust || entry.note) facts[`${deal}.agreed${side}`] = [entry.adjust, entry.note];
  }
  return facts;
}

/** @param {Tail} tail @returns {Facts} */
export const tailFacts = ({ deals, hands, misdeals, dealer, last_hand, stopped }) =>
  Object.assign(
    patched({ deal: deals.at(-1) }, { dealer, last_hand, stopped }),
    ...deals.map((deal, i) => dealFacts(deal, hands[i])),
    ...misdeals.map((deal) => ({ [`${deal}.misdeal`]: true })),
  );

/** @param {Facts} facts @param {number} first @returns {Facts} */
export const withoutDeals = (facts, first, last = Infinity) =>
  Object.fromEntries(
    Object.entries(facts).filter(([name]) => {
      const deal = Number.parseInt(name, 10);
      return !(deal >= first && deal <= last);
    }),
  );

/** @param {Facts} facts @returns {Game} */
export function gameOf(facts) {
  const played = dealsWith(facts, "tricks");
  const isBegun = Object.keys(facts).some((name) => name.startsWith(`${facts.deal}.`));
  const { rules, sides, dealer = null, stopped = null, start_hands = 0 } = facts;
  const { last_hand = null, ends_at = null, last_played = null, clockwise = null } = facts;
  return {
    ...{ id: "", started: null, rules, sides, dealer, stopped, start_hands },
    ...{ last_hand, ends_at, last_played, clockwise, played_on: facts.played_on ?? null },
    hands: played.map((deal) => handAt(facts, deal)),
    in_play: isBegun ? handAt(facts, facts.deal) : [],
    deals: [...played, facts.deal],
    misdeals: dealsWith(facts, "misdeal"),
  };
}

/** @param {Facts} facts @param {number} deal @returns {Hand} */
export const handAt = (facts, deal) =>
  Array.from(facts.sides, (_, side) => {
    const [adjust, note] = facts[`${deal}.agreed${side}`] ?? [0, ""];
    return {
      bids: facts[`${deal}.bids`]?.[side] ?? [],
      tricks: facts[`${deal}.tricks`]?.[side] ?? [],
      penalty_tricks: facts[`${deal}.renege${side}`] ?? 0,
      adjust,
      note,
    };
  });

/** @param {Facts} facts @param {string} part */
export const dealsWith = (facts, part) =>
  Object.keys(facts)
    .filter((name) => name.endsWith(`.${part}`))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);

/** @param {Facts} before @param {Facts} after @returns {Patch} */
export const difference = (before, after) =>
  Object.fromEntries(
    Object.keys({ ...before, ...after })
      .filter((name) => before[name] !== after[name] && !same(before[name], after[name]))
      .map((name) => [name, [before[name] ?? null, after[name] ?? null]]),
  );

/** @param {Facts} facts @param {Facts} values @returns {Facts} */
export const patched = (facts, values) =>
  Object.fromEntries(Object.entries({ ...facts, ...values }).filter(([, v]) => v != null));
