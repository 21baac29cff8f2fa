// What a stuck command needs from the player, worked out afresh from the game. Pure.
/** @import {Hand} from "../scoring/types.js" */
/** @import {Command, Edit, Kept, Signature, Unsigned, View} from "./types.js" */
/**
 * @typedef {object} Dispute
 * @property {string} title
 * @property {[string, Command[]][]} choices Each button, and what is then left of the outbox.
 * @property {Hand | string} [theirs]
 * @property {Hand | string} [mine]
 * @property {boolean} [waits] It settles itself, so the pad stays.
 */
import { dealsWith, handAt, same } from "../scoring/facts.js";
import { isNil } from "../scoring/game.js";
import { apply, numberOf } from "../scoring/ledger.js";
import { capital } from "../scoring/text.js";
import { renumbered, signed, viewOf, withoutUndone } from "./outbox.js";

const [THEIRS, MINE] = ["Keep theirs", "Use mine"];
const isPlayed = (/** @type {Hand} */ hand) => !!hand[0]?.tricks.length;
const cards = (/** @type {Hand} */ hand) => hand.map(({ bids, tricks }) => [bids, tricks]);

/**
 * One with a single choice and no title needs nobody: it has gone by itself.
 * @param {Kept} kept @param {Signature} signature @returns {Dispute | null}
 */
export function disputeOf(kept, signature) {
  const view = viewOf(kept);
  const stuck = kept.outbox.slice(view.stuck);
  const [first, ...rest] = stuck;
  if (!first) return null;
  const { halt } = kept;
  if (halt?.id === first.id) {
    const without = stuck.filter(({ id }) => !(halt.lost ?? [halt.id]).includes(id));
    const [drop, keep] = halt.lost
      ? ["Let them go", "Put them back"]
      : ["Discard mine", "Try again"];
    const mine = first.type === "edit" && !halt.lost ? first.now : undefined;
    return {
      title: halt.cause,
      mine,
      choices: [
        [drop, without],
        [keep, stuck],
      ],
    };
  }
  if (withoutUndone(stuck).length < stuck.length) return settled(withoutUndone(stuck));
  const sign = (/** @type {Unsigned[]} */ commands) =>
    signed(commands, { ...signature, at: first.at });
  if (first.type === "edit") return overHand(view, first, stuck, sign);
  if (first.type !== "misdeal" && first.type !== "stop") return settled(rest);

  const { facts } = view.ledger;
  const [held, number] = [handAt(facts, first.deal), numberOf(facts, first.deal)];
  if (first.type === "stop") {
    if (view.card.ending && !facts.stopped) return settled(rest);
    const again = sign([{ ...first, deal: facts.deal, was: facts.stopped ?? null }]);
    const results = { leader: "The leader wins", draw: "A draw", on: "Play on" };
    return {
      title: "Another phone has the game’s end differently",
      theirs: results[view.game.stopped ?? "on"],
      mine: results[first.now ?? "on"],
      choices: [
        [THEIRS, rest],
        [MINE, [...again, ...rest]],
      ],
    };
  }
  const without = renumbered(rest, first.deal + 1, -1);
  if (first.deal > facts.deal || (view.card.ending && !isPlayed(held))) return settled(without);
  if (first.deal < facts.deal && !isPlayed(held)) return settled(rest);
  const deletion = { type: /** @type {const} */ ("edit"), deal: first.deal, was: held, now: [] };
  return {
    title: `Another phone has no misdeal in hand ${number}`,
    theirs: held,
    mine: "Misdeal",
    choices: [
      [THEIRS, without],
      [MINE, [...sign([isPlayed(held) ? deletion : first]), ...rest]],
    ],
  };
}

/** @param {Command[]} left @returns {Dispute} */
const settled = (left) => ({ title: "", choices: [["", left]] });

/** My bids and tricks, and my rulings where I made any, over another hand's rulings.
 * @param {Hand} was @param {Hand} now @param {Hand} other @returns {Hand} */
const laidOver = (was, now, other) =>
  now.map((entry, side) => {
    const before = was[side] ?? { penalty_tricks: 0, adjust: 0, note: "" };
    const { penalty_tricks } = entry.penalty_tricks === before.penalty_tricks ? other[side] : entry;
    const isKept = entry.adjust === before.adjust && entry.note === before.note;
    const { adjust, note } = isKept ? other[side] : entry;
    return { bids: entry.bids, tricks: entry.tricks, penalty_tricks, adjust, note };
  });

/**
 * All of this phone's stuck edits to one deal are shown, and settled, as one hand.
 * @param {View} view @param {Edit & Signature} first @param {Command[]} stuck
 * @param {(commands: Unsigned[]) => Command[]} sign @returns {Dispute}
 */
function overHand({ ledger, card, cause }, first, stuck, sign) {
  const [{ facts }, { deal, was }] = [ledger, first];
  const edits = stuck.flatMap((each) => (each.type === "edit" && each.deal === deal ? each : []));
  const rest = stuck.filter((each) => !edits.some(({ id }) => id === each.id));
  const [{ now }, held] = [edits[edits.length - 1], handAt(facts, deal)];
  const blank = handAt({ sides: facts.sides }, deal);
  const isGone = deal < facts.deal && !isPlayed(held);
  const number = numberOf(facts, Math.min(deal, facts.deal));
  let mine = laidOver(was, now, held);
  if (now.length && !isPlayed(now) && isPlayed(held)) {
    const bids = (/** @type {number} */ side) =>
      (same(cards(was), cards(now)) ? held : now)[side].bids;
    mine = mine.map((entry, side) => ({ ...entry, bids: bids(side), tricks: held[side].tricks }));
  }
  const hasPoints = laidOver(was, now, blank).some((entry) => entry.adjust);
  const isThrownIn = rest.some((each) => each.type === "misdeal" && each.deal === deal);
  const isMoot = isGone || isThrownIn || !now.length || (card.ending && !isPlayed(held));
  const hasNothing = !isPlayed(now) && !isPlayed(was) && !hasPoints;
  if (same(mine, held) || (isMoot && hasNothing) || (isGone && !now.length)) return settled(rest);

  /** Mine as the hand in play, with those behind it following on. */
  const asNext = () => {
    const from = deal === facts.deal && !isPlayed(was) ? was : blank;
    const edit = { deal: facts.deal, was: from, now: laidOver(was, now, from) };
    const after_the_end = !!card.ending && !facts.stopped;
    /** @type {Unsigned[]} */
    const playOn = facts.stopped
      ? [{ type: "stop", deal: facts.deal, was: facts.stopped, now: null }]
      : [];
    const commands = sign([...playOn, { type: "edit", ...edit, after_the_end }]);
    return [...commands, ...renumbered(rest, deal, facts.deal - deal)];
  };
  /** @type {Dispute["choices"]} */
  const choices = [[THEIRS, rest]];

  if (isPlayed(was) && !isPlayed(held)) {
    // I corrected a hand that another phone has deleted, or taken back.
    const removal = ledger.steps.findLast((step) => step.patch?.[`${deal}.tricks`]);
    const restored = sign([
      { type: "undo", of: removal?.id ?? "" },
      { type: "edit", deal, was, now },
    ]);
    if (!apply(ledger, restored[0]).cause) choices.push([MINE, [...restored, ...rest]]);
    else if (now.length)
      choices.push([MINE, [...asNext().slice(0, facts.stopped ? 2 : 1), ...rest]]);
    const title = `Another phone has taken out hand ${number}`;
    return now.length ? { title, theirs: "Taken out", mine, choices } : settled(rest);
  }
  if (deal > facts.deal && !card.ending) {
    const title = `Hand ${number + deal - facts.deal} waits on this phone until hand ${number} is complete.`;
    choices[0][0] = "Discard it";
    if (!facts[`${facts.deal}.bids`]) choices.push([`It is hand ${number}`, asNext()]);
    return { title, choices, waits: true };
  }
  if (isGone || (card.ending && !isPlayed(held))) {
    choices.push([MINE, asNext()]);
    const twin = dealsWith(facts, "tricks").find(
      (other) => other > deal && same(cards(handAt(facts, other)), cards(now)),
    );
    if (twin) {
      const label = `Same as their hand ${numberOf(facts, twin)}`;
      choices.push([label, renumbered(rest, deal, twin - deal)]);
    }
    const gone = facts[`${deal}.misdeal`] ? "Misdeal" : "Deleted";
    return {
      title: capital(isGone ? cause : "the game has ended"),
      theirs: isGone ? gone : "Game over",
      mine,
      choices,
    };
  }

  const nils = (/** @type {Hand} */ hand) => hand.map(({ bids }) => bids.map(isNil).indexOf(true));
  if (isPlayed(now) || !isPlayed(held) || !now.length || same(nils(mine), nils(held))) {
    choices.push([MINE, [...sign([{ type: "edit", deal, was: held, now: mine }]), ...rest]]);
  }
  if (isPlayed(held) && now.length && !isPlayed(was)) choices.push(["Both were played", asNext()]);
  const isTakenBack = cause.includes("took it back");
  const title = `Another phone ${isTakenBack ? `took back this for hand ${number}` : `has hand ${number} differently`}`;
  return { title, theirs: held, mine: now.length ? mine : "Deleted", choices };
}
