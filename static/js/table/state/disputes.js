// What a stuck command needs from the player, worked out afresh from the game. Pure.
/** @import {Hand} from "../../scoring/types.js" */
/** @import {Clash, Command, Dispute, Edit, Kept, Misdeal, Signature, Stop, Stuck, Unsigned} from "./types.js" */
import { dealsWith, handAt, same } from "../../scoring/facts.js";
import { isNil } from "../../scoring/game.js";
import { apply, numberOf } from "../../scoring/ledger.js";
import { capital } from "../../scoring/text.js";
import { renumbered, signed, viewOf, withoutUndone } from "./outbox.js";

const [THEIRS, MINE] = ["Keep theirs", "Use mine"];
const isPlayed = (/** @type {Hand} */ hand) => !!hand[0]?.tricks.length;
const cards = (/** @type {Hand} */ hand) => hand.map(({ bids, tricks }) => [bids, tricks]);

/** With no title, it needs nobody's choice. @param {Command[]} left @returns {Dispute} */
const settled = (left) => ({ title: "", choices: { "": left } });

/** @param {Kept} kept @param {Signature} signature @returns {Dispute | null} */
export function disputeOf(kept, signature) {
  const view = viewOf(kept);
  const commands = kept.outbox.slice(view.stuck);
  const [first, ...rest] = commands;
  if (!first) return null;
  if (kept.halt?.id === first.id) return halted(kept.halt, commands);
  if (withoutUndone(commands).length < commands.length) return settled(withoutUndone(commands));
  const sign = (/** @type {Unsigned[]} */ ...made) => signed(made, { ...signature, at: first.at });
  const stuck = { ...view, facts: view.ledger.facts, rest, sign };
  if (first.type === "edit") return overHand(stuck, first);
  if (first.type === "misdeal") return overMisdeal(stuck, first);
  return first.type === "stop" ? overStop(stuck, first) : settled(rest);
}

/** @param {NonNullable<Kept["halt"]>} halt @param {Command[]} commands @returns {Dispute} */
function halted({ id, cause: title, lost }, commands) {
  const [first, without] = [commands[0], commands.filter((c) => !(lost ?? [id]).includes(c.id))];
  if (lost) return { title, choices: { "Let them go": without, "Put them back": commands } };
  const mine = first.type === "edit" && first.now.length ? first.now : undefined;
  return { title, mine, choices: { "Discard mine": without, "Try again": commands } };
}

/** @param {Stuck} stuck @param {Stop} stop @returns {Dispute} */
function overStop({ card, game, facts, rest, sign }, stop) {
  if (card.ending && !game.stopped) return settled(rest);
  const again = sign({ ...stop, deal: facts.deal, was: game.stopped });
  const results = { leader: "The leader wins", draw: "A draw", on: "Play on" };
  return {
    title: "Another phone has the game’s end differently",
    theirs: results[game.stopped ?? "on"],
    mine: results[stop.now ?? "on"],
    choices: { [THEIRS]: rest, [MINE]: [...again, ...rest] },
  };
}

/** @param {Stuck} stuck @param {Misdeal} misdeal @returns {Dispute} */
function overMisdeal({ card, facts, rest, sign }, misdeal) {
  const { deal } = misdeal;
  const [held, without] = [handAt(facts, deal), renumbered(rest, deal + 1, -1)];
  if (deal > facts.deal || (card.ending && !isPlayed(held))) return settled(without);
  if (deal < facts.deal && !isPlayed(held)) return settled(rest);
  const again = sign(isPlayed(held) ? { type: "edit", deal, was: held, now: [] } : misdeal);
  return {
    title: `Another phone has no misdeal in hand ${numberOf(facts, deal)}`,
    theirs: held,
    mine: "Misdeal",
    choices: { [THEIRS]: without, [MINE]: [...again, ...rest] },
  };
}

/** What I changed, laid over the rest of another hand. My tricks bring my bids with them.
 * @param {Hand} was @param {Hand} now @param {Hand} other @returns {Hand} */
const laidOver = (was, now, other) =>
  now.map((entry, side) => {
    const before = was[side] ?? { penalty_tricks: 0, adjust: 0, note: "" };
    const isAgreed = entry.adjust !== before.adjust || entry.note !== before.note;
    const { adjust, note } = isAgreed ? entry : other[side];
    const { penalty_tricks } = entry.penalty_tricks !== before.penalty_tricks ? entry : other[side];
    const { tricks } = isPlayed(now) ? entry : other[side];
    const { bids } = isPlayed(now) || !same(cards(was), cards(now)) ? entry : other[side];
    return { bids, tricks, penalty_tricks, adjust, note };
  });

/** All of this phone's stuck edits to one deal are shown, and settled, as one hand.
 * @param {Stuck} stuck @param {Edit} first @returns {Dispute} */
function overHand(stuck, first) {
  const [{ card, facts }, { deal, was }] = [stuck, first];
  const edits = stuck.rest.filter((each) => each.type === "edit" && each.deal === deal);
  const rest = stuck.rest.filter((each) => !edits.includes(each));
  const { now } = /** @type {Edit} */ (edits.at(-1) ?? first);
  const [held, blank] = [handAt(facts, deal), handAt({ sides: facts.sides }, deal)];
  const mine = laidOver(was, now, held);
  const number = numberOf(facts, Math.min(deal, facts.deal));
  const clash = { ...stuck, rest, deal, number, was, now, held, blank, mine };

  const hasNoPlace = !isPlayed(held) && (deal < facts.deal || !!card.ending);
  const isThrownIn = rest.some((each) => each.type === "misdeal" && each.deal === deal);
  const isOnlyBids = !isPlayed(now) && !laidOver(was, now, blank).some((entry) => entry.adjust);
  if (!now.length && !isPlayed(was) && (isPlayed(held) || deal >= facts.deal)) {
    // I entered a hand and deleted it, so my later deals, and my dealer, are one too far on.
    const hands = rest.filter((each) => each.type !== "amend" || !("dealer" in each.now));
    return settled(renumbered(hands, deal + 1, -1));
  }
  if (same(mine, held) || (!now.length && !isPlayed(held))) return settled(rest);
  if (isOnlyBids && !isPlayed(was) && (hasNoPlace || isThrownIn)) return settled(rest);
  if (deal > facts.deal && !card.ending) return tooSoon(clash);
  if (isPlayed(was) && !isPlayed(held)) return takenOut(clash);
  return hasNoPlace ? withNoPlace(clash) : different(clash);
}

/** Mine as the hand in play. Any bids that are there are disputed in their turn. @param {Clash} clash */
function asInPlay({ card, game, facts, sign, deal, was, now, blank }) {
  const from = deal === facts.deal && !isPlayed(was) ? was : blank;
  const after_the_end = !!card.ending && !game.stopped;
  /** @type {Unsigned[]} */
  const playOn = game.stopped
    ? [{ type: "stop", deal: facts.deal, was: game.stopped, now: null }]
    : [];
  return sign(...playOn, {
    type: "edit",
    deal: facts.deal,
    was: from,
    now: laidOver(was, now, from),
    after_the_end,
  });
}

/** The same, with my later hands following on. @param {Clash} clash */
function asNext(clash) {
  const { rest, deal, facts } = clash;
  return [...asInPlay(clash), ...renumbered(rest, deal, facts.deal - deal)];
}

/** I corrected a hand that another phone has deleted, or undone. @param {Clash} clash @returns {Dispute} */
function takenOut(clash) {
  const { ledger, sign, rest, deal, number, was, now, mine } = clash;
  const removal = ledger.steps.findLast((step) => step.patch?.[`${deal}.tricks`]);
  const restored = sign({ type: "undo", of: removal?.id ?? "" }, { type: "edit", deal, was, now });
  const again = apply(ledger, restored[0]).cause ? asInPlay(clash) : restored;
  const choices = { [THEIRS]: rest, [MINE]: [...again, ...rest] };
  return {
    title: `Another phone has taken out hand ${number}`,
    theirs: "Taken out",
    mine,
    choices,
  };
}

/** My deal was thrown in or deleted, or the game has ended. @param {Clash} clash @returns {Dispute} */
function withNoPlace(clash) {
  const { facts, cause, rest, deal, now, mine } = clash;
  /** @type {Dispute["choices"]} */
  const choices = { [THEIRS]: rest, [MINE]: asNext(clash) };
  if (deal >= facts.deal)
    return { title: "The game has ended", theirs: "Game over", mine, choices };
  const isMine = (/** @type {number} */ other) => same(cards(handAt(facts, other)), cards(now));
  const twin = dealsWith(facts, "tricks").find((other) => other > deal && isMine(other));
  if (twin)
    choices[`Same as their hand ${numberOf(facts, twin)}`] = renumbered(rest, deal, twin - deal);
  const theirs = facts[`${deal}.misdeal`] ? "Misdeal" : "Deleted";
  return { title: capital(cause), theirs, mine, choices };
}

/** @param {Clash} clash @returns {Dispute} */
function tooSoon(clash) {
  const { facts, rest, deal, number } = clash;
  /** @type {Dispute["choices"]} */
  const choices = { "Discard it": rest };
  if (!facts[`${facts.deal}.bids`]) choices[`It is hand ${number}`] = asNext(clash);
  const title = `Hand ${number + deal - facts.deal} waits on this phone until hand ${number} is complete.`;
  return { title, choices, waits: true };
}

/** @param {Clash} clash @returns {Dispute} */
function different(clash) {
  const { cause, sign, rest, deal, number, was, now, held, mine } = clash;
  /** @type {Dispute["choices"]} */
  const choices = { [THEIRS]: rest };
  // My bids cannot stand with their tricks, if those were counted for another nil.
  const nils = (/** @type {Hand} */ hand) => hand.map(({ bids }) => bids.findIndex(isNil));
  if (isPlayed(now) || !isPlayed(mine) || same(nils(mine), nils(held))) {
    choices[MINE] = [...sign({ type: "edit", deal, was: held, now: mine }), ...rest];
  }
  if (isPlayed(held) && !isPlayed(was)) choices["Both were played"] = asNext(clash);
  const title = cause.includes("took it back")
    ? `Another phone took back this for hand ${number}`
    : `Another phone has hand ${number} differently`;
  return { title, theirs: held, mine: now.length ? mine : "Deleted", choices };
}
