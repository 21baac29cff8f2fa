/** @import {Amend, Command, Edit, Facts, Ledger, Misdeal, Patch, Signature, Step, Stop, Undo} from "../table/state/types.js" */
/** @typedef {[facts: Facts, kind?: string, label?: string]} Result */
import { dealFacts, dealsWith, difference, gameOf, patched, same } from "./facts.js";
import { biddingOrder, dealerSeat, isNil } from "./game.js";
import { score } from "./scorecard.js";

const RECENT = 100;
const DIFFERENT = "another phone has it differently";
const PLAYED_ON = "another phone has played on from there";
const AMENDED = {
  ends_at: "the change to the clock",
  last_hand: "the change to the last hand",
  dealer: "the change of dealer",
};

class Dispute extends Error {}
class Refusal extends Error {}

/** @param {Ledger} ledger @param {Command} command */
export function apply(ledger, command) {
  const handler = /** @type {any} */ ({ edit, misdeal, stop, amend, undo })[command.type];
  if (!handler || ledger.steps.some((step) => step.id === command.id)) {
    return { status: "already", ledger, cause: "" };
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
    return { status: isChange ? "applied" : "already", ledger: after, cause: "" };
  } catch (error) {
    if (!(error instanceof Dispute || error instanceof Refusal)) throw error;
    const status = error instanceof Dispute ? "disputed" : "refused";
    return { status, ledger, cause: error.message };
  }
}

/** @param {Step[]} steps */
export function stacks(steps) {
  let [toUndo, toRedo] = /** @type {Step[][]} */ ([[], []]);
  for (const step of steps) {
    const without = (/** @type {Step[]} */ stack) =>
      step.of ? stack.filter(({ id }) => id !== step.of) : stack.slice(0, -1);
    if (step.kind === "undo") [toUndo, toRedo] = [without(toUndo), [...toRedo, step]];
    else if (step.kind === "redo") [toUndo, toRedo] = [[...toUndo, step], without(toRedo)];
    else if (step.kind !== "same") [toUndo, toRedo] = [[...toUndo, step], []];
  }
  return [toUndo, toRedo];
}

/** @param {Ledger} ledger @param {Signature} command @param {Patch} wanted */
function merged({ facts, steps }, command, wanted) {
  const unheard = steps.filter((step) => step.version > command.seen && step.by !== command.by);
  /** @type {Facts} */
  const values = {};
  for (const [name, [old, now]] of Object.entries(wanted)) {
    if (same(facts[name], now)) continue;
    if (!same(facts[name], old)) throw new Dispute(DIFFERENT);
    if (unheard.some(({ patch }) => patch?.[name] && same(patch[name][1], now))) {
      throw new Dispute("another phone had the same, and took it back");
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
    if (part && (isPast ? +deal >= facts.deal : +deal !== facts.deal)) throw new Dispute(PLAYED_ON);
  }
}

/** @param {Facts} facts @param {number} deal */
function requireInPlay(facts, deal) {
  if (deal > facts.deal) throw new Dispute(`hand ${numberOf(facts, facts.deal)} is not complete`);
  if (deal < facts.deal) throw new Dispute(PLAYED_ON);
}

/** @param {Facts} facts */
function requireNotOver(facts) {
  if (score(gameOf(facts)).ending) throw new Dispute("the game has ended");
}

/** @param {Facts} facts @param {number} deal @returns {number} */
export const numberOf = (facts, deal) =>
  (facts.start_hands ?? 0) + dealsWith(facts, "tricks").filter((each) => each < deal).length + 1;

/** @param {Facts} facts @param {number} deal */
const countOf = (facts, deal) => [
  facts[`${deal}.tricks`],
  Array.from(facts[`${deal}.bids`] ?? [], (/** @type {any[]} */ bids) =>
    [...bids.keys()].filter((place) => isNil(bids[place])),
  ),
];

/** @param {Ledger} ledger @param {Edit & Signature} command @returns {Result} */
function edit(ledger, command) {
  const [before, { deal }] = [ledger.facts, command];
  const tricks = `${deal}.tricks`;
  if (deal > before.deal) requireInPlay(before, deal);
  const mine = dealFacts(deal, command.now);
  const after = merged(ledger, command, difference(dealFacts(deal, command.was), mine));
  if (after === before) return [before];
  if (deal < before.deal && !before[tricks]) {
    throw new Dispute("another phone has deleted that hand, or thrown it in");
  }
  const fits = [mine, before].some((facts) => same(countOf(after, deal), countOf(facts, deal)));
  if (after[tricks] && !fits) throw new Dispute(DIFFERENT);
  if (deal === before.deal && !command.after_the_end) requireNotOver(before);

  const [number, game] = [numberOf(before, deal), gameOf(before)];
  if (after[tricks] && !before[tricks]) {
    const isLate = game.ends_at && Date.parse(command.at) > Date.parse(game.ends_at);
    const finish = {
      deal: deal + 1,
      dealer: biddingOrder(game)[0],
      last_played: command.at,
      last_hand: game.last_hand ?? (isLate ? game.hands.length + 1 : null),
    };
    return [patched(after, finish), "tricks", `hand ${number}’s ${game.rules.trick_word}`];
  }
  if (before[tricks] && !after[tricks]) {
    const last = game.last_hand;
    const last_hand = last && number - game.start_hands < last ? last - 1 : last;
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

/** @param {Ledger} ledger @param {Misdeal & Signature} command @returns {Result} */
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

/** @param {Ledger} ledger @param {Stop & Signature} command @returns {Result} */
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

/** @param {Ledger} ledger @param {Amend & Signature} command @returns {Result} */
function amend(ledger, command) {
  const wanted = difference(command.was, command.now);
  const label = Object.entries(AMENDED).find(([name]) => name in wanted)?.[1];
  return [merged(ledger, command, wanted), "edit", label];
}

/** @param {Ledger} ledger @param {Undo & Signature} command @returns {Result} */
function undo(ledger, command) {
  const step = ledger.steps.find(({ id }) => id === command.of);
  if (!step?.patch)
    throw new Refusal("Undo does not reach that far back: tap a hand to correct it");
  if (step.kind === "same") throw new Dispute("another phone had entered the same");
  const changes = Object.entries(step.patch);
  const wanted = Object.fromEntries(changes.map(([name, [old, now]]) => [name, [now, old]]));
  for (const name of ["dealer", "last_played"]) {
    if (changes.length > 1 && !same(ledger.facts[name], wanted[name]?.[0])) delete wanted[name];
  }
  const after = merged(ledger, command, wanted);
  for (const deal of dealsWith(wanted, "bids")) {
    if (after[`${deal}.tricks`] && !after[`${deal}.bids`]) throw new Dispute(PLAYED_ON);
  }
  return [after, step.kind === "undo" ? "redo" : "undo", step.label];
}
