// What a stuck command needs from the player, worked out afresh from the game.
/** @import {Amend, Command, Edit, Hand, Stamp, Stop, Unstamped} from "../../scoring/types.js" */
/** @import {Choice, Dispute, Face, Kept, Settled, View} from "./types.js" */
/** @typedef {View & {commands: Command[], stamp: (...made: Unstamped[]) => Command[]}} Stuck */
import { handAt, same } from "../../scoring/facts.js";
import { numberOf, onSheet } from "../../scoring/game.js";
import * as causes from "../../words/causes.js";
import * as words from "../../words/disputes.js";
import { putBack } from "./choices.js";
import { overSheets } from "./comparison.js";
import { told } from "./kept.js";
import { renumbered, stuckIn, viewOf, withoutUndone, withStuck } from "./outbox.js";
import { isAlike, isBid, isPlayed } from "./sheets.js";

/** @param {Command[]} left @returns {Settled} */
const settled = (left, news = "") => ({ left, news });

/** @param {Face | null} theirs @param {Face | null} mine */
const oneRow = (theirs, mine) => [{ theirs, mine, isAsked: true }];

/** @param {Kept} kept @param {Stamp} stamp @returns {Dispute | Settled | null} */
function examined(kept, stamp) {
  const commands = stuckIn(kept);
  const [first, ...rest] = commands;
  if (!first) return null;
  if (kept.halt?.id === first.id) return halted(kept.halt, commands);
  if (withoutUndone(commands).length < commands.length) return settled(withoutUndone(commands));
  let made = 0;
  /** @type {Stuck} */
  const stuck = {
    ...{ ...viewOf(kept), commands },
    stamp: (...some) =>
      some.map((each) => ({ ...each, ...stamp, at: first.at, id: `${stamp.id}-${made++}` })),
  };
  const lost = () => settled(rest, words.notDone(first.type, causes.said(stuck.cause, stuck.game)));
  if (first.type === "settle") return overSheets(stuck, first.first);
  if (first.type === "stop") return overStop(stuck, first);
  if (first.type === "amend") return stuck.cause === "played_on" ? overLast(stuck, first) : lost();
  if (first.type !== "edit" && first.type !== "misdeal") return lost();

  const { deal } = stuck.ledger.facts;
  const isCorrection = first.type === "edit" && isPlayed(first.was);
  const isMoved = isCorrection && movedTo(stuck, first);
  if (first.deal > deal && !stuck.card.ending && !isMoved) return tooSoon(stuck, first.deal);
  const staysInPlay = commands.every(
    (each) => each.type !== "misdeal" && (each.type !== "edit" || !isPlayed(each.now)),
  );
  const isOneHand = first.type === "edit" && (isCorrection || (first.deal >= deal && staysInPlay));
  return isOneHand ? overHand(stuck, first) : overSheets(stuck, first.deal);
}

/** @param {NonNullable<Kept["halt"]>} halt @param {Command[]} commands @returns {Dispute} */
function halted({ id, cause, lost }, commands) {
  const [first] = commands;
  // A hand's tricks cannot stand without the bids that were refused.
  const isOfHand = (/** @type {Command} */ each) =>
    first.type === "edit" && each.type === "edit" && each.deal === first.deal;
  const without = commands.filter((c) =>
    lost ? !lost.includes(c.id) : c.id !== id && !isOfHand(c),
  );
  const about = { about: "halted", cause };
  if (lost) return { ...about, rows: [], choices: { forget: without, restore: commands } };
  const rows = first.type === "edit" && first.now.length ? oneRow(null, { hand: first.now }) : [];
  return { ...about, rows, choices: { discard: without, retry: commands } };
}

/** @param {Stuck} stuck @param {Stop} stop @returns {Dispute | Settled} */
function overStop({ card, game, ledger, commands: [, ...rest], stamp }, stop) {
  if (card.ending && !game.stopped) return settled(rest, words.title({ about: "ended" }));
  const again = stamp({ ...stop, deal: ledger.facts.deal, was: game.stopped });
  return {
    about: "the end",
    rows: oneRow({ state: game.stopped ?? "on" }, { state: stop.now ?? "on" }),
    choices: { theirs: rest, mine: [...again, ...rest] },
  };
}

/** @param {Stuck} stuck @param {Amend} amend @returns {Dispute} */
function overLast({ game, commands: [, ...rest], stamp }, amend) {
  const last = amend.now.last_hand;
  const theirs = { state: "played", number: onSheet(game, game.hands.length) };
  return {
    about: "last hand",
    rows: oneRow(theirs, last ? { state: "last", number: onSheet(game, last) } : { state: "on" }),
    choices: { theirs: rest, mine: [...stamp(amend), ...rest] },
  };
}

/** Another phone took back the hand before mine. @param {Stuck} stuck @param {number} deal @returns {Dispute} */
function tooSoon({ game, ledger, commands }, deal) {
  const inPlay = ledger.facts.deal;
  /** @type {Dispute["choices"]} */
  const choices = { discard: commands.filter((each) => !("deal" in each) || each.deal !== deal) };
  if (!isBid(game.in_play)) choices.now = renumbered(commands, deal, inPlay - deal);
  return { about: "waits", number: onSheet(game, numberOf(game, inPlay)), rows: [], choices };
}

/** The deal that a hand has been given by another phone's choice. @param {Stuck} stuck @param {Edit} edit */
function movedTo({ ledger: { facts }, game }, { deal, was }) {
  const deals = game.deals.filter((each) => isAlike(handAt(facts, each), was));
  return isPlayed(handAt(facts, deal)) ? undefined : (deals.find((d) => d > deal) ?? deals.at(-1));
}

/** What I changed, laid over the rest of another hand. My tricks bring my bids with them.
 * @param {Hand} was @param {Hand} now @param {Hand} other @returns {Hand} */
const laidOver = (was, now, other) =>
  now.map((entry, side) => {
    const before = was[side] ?? { penalty_tricks: 0, adjust: 0, note: "" };
    const isAgreed = entry.adjust !== before.adjust || entry.note !== before.note;
    const { adjust, note } = isAgreed ? entry : other[side];
    const { penalty_tricks } = entry.penalty_tricks !== before.penalty_tricks ? entry : other[side];
    const { bids, tricks } = isAlike(was, now) && isBid(other) ? other[side] : entry;
    return { bids, tricks, penalty_tricks, adjust, note };
  });

/** A correction, or the bids in play. All of my stuck edits to that deal are settled as one.
 * @param {Stuck} stuck @param {Edit} first @returns {Dispute | Settled} */
function overHand(stuck, first) {
  const [{ card, game, ledger, commands, stamp }, { was }] = [stuck, first];
  const edits = commands.filter((each) => each.type === "edit" && each.deal === first.deal);
  const rest = commands.filter((each) => !edits.includes(each));
  const { now } = /** @type {Edit} */ (edits.at(-1));
  const moved = isPlayed(was) && movedTo(stuck, first);
  const deal = moved || Math.min(first.deal, ledger.facts.deal);
  const [held, number] = [handAt(ledger.facts, deal), onSheet(game, numberOf(game, deal))];
  const isOut = isPlayed(was) && !isPlayed(held);
  const mine = isOut ? now : laidOver(was, now, held);
  const isSpare = card.ending && !isPlayed(was) && !mine.some((entry) => entry.adjust);
  if (same(mine, held) || (isOut && !now.length) || isSpare) return settled(rest);

  /** @type {Unstamped} */
  const again =
    isOut && deal < ledger.facts.deal
      ? putBack(stuck, deal, mine)
      : { type: "edit", deal, was: held, now: mine, after_the_end: true };
  const theirs = isOut ? { state: "taken out" } : { number, hand: held };
  return {
    about: moved ? "moved" : isOut ? "taken out" : "hand",
    number,
    rows: oneRow(theirs, now.length ? { number, hand: mine } : { state: "deleted" }),
    choices: { theirs: rest, mine: [...stamp(again), ...rest] },
  };
}

const UNSENT = { id: "unsent", by: "", seen: 1e9, at: "" };

/** What the player is asked. A game has always been through `withoutSettled`.
 * @param {Kept} kept @param {Stamp} stamp */
export function disputeOf(kept, stamp = UNSENT) {
  const found = examined(kept, stamp);
  return found && "about" in found ? found : null;
}

/** Disputes that need nobody's choice go by themselves. @param {Kept} kept @param {Stamp} stamp @returns {Kept} */
export function withoutSettled(kept, stamp, round = 1) {
  const found = examined(kept, { ...stamp, id: `${stamp.id}-${round}` });
  if (!found || "about" in found) return kept;
  return withoutSettled(told(withStuck(kept, found.left), found.news), stamp, round + 1);
}

/** @param {Kept} kept @param {Choice} choice @param {Stamp} stamp @returns {Kept} */
export function chosen(kept, choice, stamp) {
  const commands = disputeOf(kept, stamp)?.choices[choice] ?? stuckIn(kept);
  return withoutSettled({ ...withStuck(kept, commands), halt: null }, stamp);
}

/** The game that a choice leads to, taking theirs in any later question. @param {Kept} kept @param {Choice} choice */
export function outcomeOf(kept, choice) {
  const stamp = { ...UNSENT, seen: viewOf(kept).ledger.version, by: kept.outbox[0].by };
  let after = chosen(kept, choice, stamp);
  for (let next = 0; disputeOf(after)?.choices.theirs; next += 1) {
    after = chosen(after, "theirs", { ...stamp, id: `later${next}` });
  }
  return viewOf(after).card;
}
