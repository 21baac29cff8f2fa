/** @import {Amend, Cause, Command, Edit, Facts, Ledger, Misdeal, Patch, Settle, Stamp, Step, Stop, Tail, Undo} from "./types.js" */
/** @typedef {[facts: Facts, kind?: string, label?: string]} Result */
import { isTimeUp } from "./endings.js";
import {
  dealFacts,
  dealsWith,
  difference,
  gameOf,
  patched,
  same,
  tailFacts,
  withoutDeals,
} from "./facts.js";
import { biddingOrder, dealerSeat, isNil, nextNumber, numberOf, onSheet } from "./game.js";
import { score } from "./scorecard.js";

const RECENT = 100;
const AMENDED = {
  ends_at: "the change to the clock",
  last_hand: "the change to the last hand",
  dealer: "the change of dealer",
};

class Dispute extends Error {}

/** @param {Ledger} ledger @param {Command} command @returns {{status: string, ledger: Ledger, cause: Cause | null}} */
export function apply(ledger, command) {
  const handler = /** @type {any} */ ({ edit, misdeal, stop, amend, settle, undo })[command.type];
  if (!handler || ledger.steps.some((step) => step.id === command.id)) {
    return { status: "already", ledger, cause: null };
  }
  try {
    const [facts, kind = "edit", label = ""] = /** @type {Result} */ (handler(ledger, command));
    requireWhole(facts);
    const [patch, version] = [difference(ledger.facts, facts), ledger.version + 1];
    const isChange = Object.keys(patch).length > 0;
    const { id, by } = command;
    const of = command.type === "undo" ? command.of : null;
    const step = {
      id,
      version,
      by,
      kind,
      label,
      of,
      patch,
      ...(!isChange && { kind: "same", label: "" }),
    };
    const after = { facts, steps: [...ledger.steps, step].slice(-RECENT), version };
    return { status: isChange ? "applied" : "already", ledger: after, cause: null };
  } catch (error) {
    if (!(error instanceof Dispute)) throw error;
    const cause = /** @type {Cause} */ (error.message);
    return { status: cause === "too_far_back" ? "refused" : "disputed", ledger, cause };
  }
}

/** @param {Step[]} steps */
export function stacks(steps) {
  let [toUndo, toRedo] = /** @type {Step[][]} */ ([[], []]);
  for (const step of steps) {
    const without = (/** @type {Step[]} */ stack) => stack.filter(({ id }) => id !== step.of);
    if (step.kind === "undo") [toUndo, toRedo] = [without(toUndo), [...toRedo, step]];
    else if (step.kind === "redo") [toUndo, toRedo] = [[...toUndo, step], without(toRedo)];
    else if (step.kind !== "same") [toUndo, toRedo] = [[...toUndo, step], []];
  }
  return [toUndo, toRedo];
}

/** @param {Ledger} ledger @param {Stamp} command */
export const unheardBy = ({ steps }, { seen, by }) =>
  steps.filter((step) => step.version > seen && step.by !== by);

/** @param {Ledger} ledger @param {Stamp} command @param {Patch} wanted */
function merged(ledger, command, wanted) {
  const [{ facts }, unheard] = [ledger, unheardBy(ledger, command)];
  /** @type {Facts} */
  const values = {};
  for (const [name, [old, now]] of Object.entries(wanted)) {
    if (same(facts[name], now)) continue;
    if (!same(facts[name], old)) throw new Dispute("different");
    if (unheard.some(({ patch }) => patch?.[name] && same(patch[name][1], now))) {
      throw new Dispute("taken_back");
    }
    values[name] = now;
  }
  return Object.keys(values).length ? patched(facts, values) : facts;
}

/** @param {Facts} facts */
function requireWhole(facts) {
  for (const name of Object.keys(facts)) {
    const [deal, part] = name.split(".");
    const isPast = part === "misdeal" || `${deal}.tricks` in facts;
    if (part && (isPast ? +deal >= facts.deal : +deal !== facts.deal))
      throw new Dispute("played_on");
  }
}

/** @param {Facts} facts @param {number} deal */
function requireInPlay(facts, deal) {
  if (deal > facts.deal) throw new Dispute("too_soon");
  if (deal < facts.deal) throw new Dispute("played_on");
}

/** @param {Facts} facts */
function requireNotOver(facts) {
  if (score(gameOf(facts)).ending) throw new Dispute("ended");
}

/** @param {Facts} facts @param {number} deal */
const tricksAndNils = (facts, deal) => [
  facts[`${deal}.tricks`],
  Array.from(facts[`${deal}.bids`] ?? [], (/** @type {any[]} */ bids) =>
    [...bids.keys()].filter((place) => isNil(bids[place])),
  ),
];

/** @param {Ledger} ledger @param {Edit & Stamp} command @returns {Result} */
function edit(ledger, command) {
  const [before, { deal }] = [ledger.facts, command];
  const tricks = `${deal}.tricks`;
  if (deal > before.deal) requireInPlay(before, deal);
  if (unheardBy(ledger, command).some(({ kind, patch }) => kind === "choice" && patch?.[tricks])) {
    throw new Dispute("moved");
  }
  const mine = dealFacts(deal, command.now);
  const after = merged(ledger, command, difference(dealFacts(deal, command.was), mine));
  if (after === before) return [before];
  if (deal < before.deal && !before[tricks]) {
    throw new Dispute("taken_out");
  }
  const fits = [mine, before].some((facts) =>
    same(tricksAndNils(after, deal), tricksAndNils(facts, deal)),
  );
  if (after[tricks] && !fits) throw new Dispute("different");
  if (deal === before.deal && !command.after_the_end) requireNotOver(before);

  const game = gameOf(before);
  const number = onSheet(game, numberOf(game, deal));
  if (after[tricks] && !before[tricks]) {
    const isLate = isTimeUp(game, Date.parse(command.at));
    const finish = {
      deal: deal + 1,
      dealer: biddingOrder(game)[0],
      last_played: command.at,
      last_hand: game.last_hand ?? (isLate ? nextNumber(game) : null),
    };
    return [patched(after, finish), "tricks", `hand ${number}’s ${game.rules.trick_word}`];
  }
  if (before[tricks] && !after[tricks]) {
    const last = game.last_hand;
    const last_hand = last && numberOf(game, deal) < last ? last - 1 : last;
    const stays = { dealer: dealerSeat(game), last_hand };
    return [patched(after, stays), "deletion", `the deletion of hand ${number}`];
  }
  return [after, ...named(difference(before, after), number, tricks in before)];
}

/** @param {Patch} patch @param {number} number @param {boolean} isPlayed @returns {[string, string]} */
function named(patch, number, isPlayed) {
  const [[name, [old, now]], other] = Object.entries(patch);
  const noun = name.includes("renege") ? "renege" : name.includes("agreed") && "adjustment";
  if (noun && !other)
    return ["edit", `${now ? "" : "the removal of "}the ${noun} in hand ${number}`];
  if (isPlayed || other) return ["edit", `the correction to hand ${number}`];
  return old ? ["edit", `the change to hand ${number}’s bids`] : ["bids", `hand ${number}’s bids`];
}

/** @param {Ledger} ledger @param {Misdeal & Stamp} command @returns {Result} */
function misdeal(ledger, command) {
  const [before, { deal }] = [ledger.facts, command];
  const after = merged(ledger, command, { [`${deal}.misdeal`]: [null, true] });
  if (after === before) return [before];
  requireInPlay(before, deal);
  requireNotOver(before);
  /** @type {Facts} */
  const values = { deal: deal + 1, [`${deal}.bids`]: null };
  for (const side of before.sides.keys()) {
    values[`${deal + 1}.agreed${side}`] = before[`${deal}.agreed${side}`];
    values[`${deal}.agreed${side}`] = values[`${deal}.renege${side}`] = null;
  }
  if (command.pass_deal) values.dealer = biddingOrder(gameOf(before))[0];
  return [patched(after, values), "misdeal", "the misdeal"];
}

/** @param {Ledger} ledger @param {Stop & Stamp} command @returns {Result} */
function stop(ledger, command) {
  const before = ledger.facts;
  const after = merged(ledger, command, { stopped: [command.was, command.now] });
  if (after === before || !command.now) return [after, "edit", "the return to play"];
  requireInPlay(before, command.deal);
  if (!command.was) requireNotOver(before);
  const counted = withAgreedPoints(after);
  const endsOtherwise = score(gameOf({ ...counted, stopped: null })).ending;
  return [endsOtherwise ? after : counted, "edit", "the early stop"];
}

/** @param {Facts} facts */
function withAgreedPoints(facts) {
  /** @type {Facts} */
  const values = {};
  const last = dealsWith(facts, "tricks").at(-1);
  for (const side of facts.sides.keys()) {
    const [pending, kept] = [`${facts.deal}.agreed${side}`, `${last}.agreed${side}`];
    if (!last || !facts[pending]) continue;
    const [a, b] = [facts[kept] ?? [0, ""], facts[pending]];
    const both = [a[0] + b[0], [a[1], b[1]].filter(Boolean).join("; ")];
    Object.assign(values, { [kept]: both.some(Boolean) ? both : null, [pending]: null });
  }
  return patched(facts, values);
}

/** @param {Ledger} ledger @param {Amend & Stamp} command @returns {Result} */
function amend(ledger, command) {
  const wanted = difference(command.was, command.now);
  const label = Object.entries(AMENDED).find(([name]) => name in wanted)?.[1];
  const after = merged(ledger, command, wanted);
  const hasPlayedOn = unheardBy(ledger, command).some((s) => dealsWith(s.patch ?? {}, "tricks")[0]);
  if (hasPlayedOn && after !== ledger.facts) {
    const [was, now] = [gameOf(ledger.facts), gameOf(after)];
    const callsAnother = wanted.last_hand?.[1] && now.last_hand !== nextNumber(now);
    if (callsAnother || !same(score(was).ending, score(now).ending)) throw new Dispute("played_on");
  }
  return [after, "edit", label];
}

/** @param {Ledger} ledger @param {Settle & Stamp} command @returns {Result} */
function settle({ facts: before }, { first, was, now, at }) {
  const head = patched(withoutDeals(before, first), {
    dealer: null,
    last_hand: null,
    stopped: null,
  });
  const changes = (/** @type {Tail} */ tail) =>
    Object.keys(difference(before, { ...head, ...tailFacts(tail) }));
  if (!changes(now).length) return [before];
  if (!was || changes(was).length) throw new Dispute("different");
  const after = { ...head, ...tailFacts(now) };
  if (now.deals.length > was.deals.length && !(Date.parse(before.last_played) > Date.parse(at))) {
    after.last_played = at;
  }
  const deals = changes(now).flatMap((name) => Number.parseInt(name, 10) || []);
  const game = gameOf(before);
  const number = onSheet(game, numberOf(game, Math.min(before.deal, ...deals)));
  return [after, "choice", `the change to the sheet from hand ${number}`];
}

/** @param {Ledger} ledger @param {Undo & Stamp} command @returns {Result} */
function undo(ledger, command) {
  const step = ledger.steps.find(({ id }) => id === command.of);
  if (!step?.patch) throw new Dispute("too_far_back");
  if (step.kind === "same") throw new Dispute("shared");
  const changes = Object.entries(step.patch);
  const wanted = Object.fromEntries(changes.map(([name, [old, now]]) => [name, [now, old]]));
  for (const name of ["dealer", "last_played"]) {
    if (changes.length > 1 && !same(ledger.facts[name], wanted[name]?.[0])) delete wanted[name];
  }
  const after = merged(ledger, command, wanted);
  for (const deal of dealsWith(wanted, "bids")) {
    if (after[`${deal}.tricks`] && !after[`${deal}.bids`]) throw new Dispute("played_on");
  }
  return [after, step.kind === "undo" ? "redo" : "undo", step.label];
}
