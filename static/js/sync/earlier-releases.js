// Turns what an earlier release left on this phone into copies of today's kind. Whatever cannot be
// converted stays where it was.
/** @import {Game, Hand} from "../scoring/types.js" */
/** @import {Copy, Revision, Sync} from "../game/types.js" */
/** @typedef {Record<string, any>} Facts A game as "3.bids", "3.renege0" and so on. "deal" is in play. */
import { hasChanges, hasUnsent, latestRevision, newCopy } from "../game/copy.js";
import { fromFile } from "../game/file.js";
import * as moves from "../game/moves.js";
import { handFromTaps } from "../game/pad.js";
import { tryToMerge, withIdentityOf } from "../game/replies.js";
import { blankHand, blankSlot, isFinished, slotsOf, withSlots } from "../game/slots.js";
import { isTimeUp } from "../scoring/endings.js";
import { nextNumber, numberOf } from "../scoring/game.js";
import { serverTime } from "./clock.js";
import { newHandId, phone, saveCopy } from "./store.js";

const TABLE = "spades.table";

export function convertEarlierCopies() {
  convertOutboxes();
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith("spades.game."))) {
    try {
      addCopy(fromFourthRelease(JSON.parse(localStorage[key])));
      if (phone.isStored) localStorage.removeItem(key);
    } catch (error) {
      console.error(error);
    }
  }
}

/** A page of an earlier release may have stayed open, so the phone can have the game already.
 * @param {Copy} old */
function addCopy(old) {
  const isTaken = phone.copies.has(old.localId);
  if (isTaken && !hasUnsent(old)) return;
  const localId = isTaken ? `${old.localId}.${newHandId()}` : old.localId;
  saveCopy(tryToMerge({ ...old, localId, mine: withOwnIds(old) }, serverTime()));
}

/** Earlier releases gave one id to the different hands that two phones finished in one place.
 * @param {Copy} copy */
function withOwnIds({ mine, sync }) {
  const known = (sync.state === "saving" ? sync.sent : sync.base)?.game.deals.slice(0, -1);
  const slots = slotsOf(mine).map((slot) =>
    isFinished(slot.hand) && known?.includes(slot.id) === false
      ? { ...slot, id: newHandId() }
      : slot,
  );
  return withSlots(mine, slots);
}

/** @param {{base: any, sent?: any, theirs: any, start: any}} old @returns {Sync} */
function syncOf({ base, sent, theirs, start }) {
  if (start) return { state: "new", base, ...start };
  if (theirs) return { state: "conflict", base, theirs };
  return sent ? { state: "saving", base, sent } : { state: "idle", base };
}

/** The fourth release had no named states, and its Undo is not carried over.
 * @param {any} old @returns {Copy} */
function fromFourthRelease(old) {
  const { name, uid, key, title, night, isHolder, heardAt, withdrawnTo, gone } = old;
  /** @type {Revision} */
  const latest = old.theirs ?? old.base;
  const copy = newCopy(uid, key, latest, old.usedAt);
  if (gone) copy.link = { state: "closed", cause: gone };
  if (withdrawnTo) copy.link = { state: "withdrawing", backTo: withdrawnTo };
  const base = old.base && { ...old.base, game: withIdentityOf(latest.game, old.base.game) };
  return {
    ...copy,
    localId: name,
    mine: withIdentityOf(latest.game, old.mine),
    sync: syncOf({ ...old, base }),
    about: { ...copy.about, title, night, isHolder, heardAt },
    draft: old.draft,
  };
}

/** The second and third releases kept a game as last heard, and an outbox of commands. */
function convertOutboxes() {
  const state = JSON.parse(localStorage.getItem(TABLE) ?? "null");
  if (!state) return;
  const games = Object.values(state.games);
  const commands = games.flatMap((old) => old.outbox);
  for (const old of games) {
    const start = commands.find(({ type, id }) => type === "start" && id === old.uid);
    const withdrawal = commands.some(({ type, of }) => type === "withdraw" && of === old.uid);
    try {
      if (old.heard && (old.outbox.length || old.draft || start || withdrawal)) {
        const copy = fromOutbox(old, start);
        if (withdrawal) copy.link = { state: "withdrawing", backTo: old.uid };
        addCopy(copy);
      }
      if (phone.isStored) delete state.games[old.uid];
    } catch (error) {
      console.error(error);
    }
  }
  if (Object.keys(state.games).length) localStorage.setItem(TABLE, JSON.stringify(state));
  else localStorage.removeItem(TABLE);
}

/** @param {any} old @param {any} start @returns {Copy} */
function fromOutbox({ uid, key, heard, outbox, halt, draft, parent, holder, used }, start) {
  const { facts, steps } = heard.ledger;
  const named = { id: start ? uid : heard.id, started: heard.started };
  const latest = { id: steps[steps.length - 1]?.id ?? uid, game: gameOf(facts, named) };
  const copy = newCopy(uid, key, latest, Date.parse(used));
  // A command that was made before another phone's change was heard may not fit on top of it.
  const isBehind = (/** @type {any} */ command) =>
    steps.some(
      (/** @type {any} */ { version, by, patch }) =>
        version > command.seen && by !== command.by && !patch?.rules,
    );
  const isInsisting = (/** @type {any} */ { type, was }) => type === "edit" && was === null;
  const isInDoubt = halt?.lost || outbox.some(isBehind) || outbox.some(isInsisting);
  const night = { games: [], ends: heard.night.ends, previous: heard.night.previous?.uid ?? null };
  return {
    ...copy,
    mine: replayed(facts, steps, outbox, named),
    sync: syncOf({
      base: isInDoubt && !start ? null : latest,
      theirs: isInDoubt && latest,
      start: start && { parent: parent ?? undefined, scorebook: start.scorebook },
    }),
    about: { ...copy.about, night, isHolder: !!holder },
    draft: isInDoubt ? null : (draft?.taps ?? null),
  };
}

/** @param {Facts} facts @param {object} named */
function gameOf(facts, named) {
  const entries = Object.entries(facts).filter(([, value]) => value !== null);
  const dealsWith = (/** @type {string} */ part) =>
    entries.flatMap(([name]) => (name.endsWith(part) ? Number.parseInt(name, 10) : []));
  const deals = [...dealsWith(".tricks").sort((a, b) => a - b), facts.deal];
  const hands = deals.map((deal) =>
    Array.from(facts.sides, (_, side) => ({
      bids: facts[`${deal}.bids`]?.[side] ?? [],
      tricks: facts[`${deal}.tricks`]?.[side] ?? [],
      penalty_tricks: facts[`${deal}.renege${side}`] ?? 0,
      adjust: facts[`${deal}.agreed${side}`]?.[0] ?? 0,
      note: facts[`${deal}.agreed${side}`]?.[1] ?? "",
    })),
  );
  const settings = Object.fromEntries(entries.filter(([name]) => !/^\d|^deal$/.test(name)));
  const in_play = hands.pop();
  return fromFile({
    ...settings,
    ...named,
    hands,
    in_play,
    deals,
    misdeals: dealsWith(".misdeal"),
  });
}

/** @param {Facts} facts @param {any[]} steps @param {any[]} outbox @param {object} named */
function replayed(facts, steps, outbox, named) {
  let game = gameOf(facts, named);
  /** The game before each change, which is what its Undo gave. @type {Record<string, Game>} */
  const before = {};
  let rewound = facts;
  for (const { id, patch } of [...steps].reverse()) {
    const old = Object.entries(patch ?? {}).map(([name, [was]]) => [name, was]);
    rewound = { ...rewound, ...Object.fromEntries(old) };
    if (outbox.some(({ of }) => of === id)) before[id] = gameOf(rewound, named);
  }
  for (const command of outbox) {
    before[command.id] = game;
    if (command.type === "undo") game = before[command.of] ?? game;
    else game = COMMANDS[command.type]?.(game, command) ?? game;
  }
  return game;
}

/** @type {Record<string, (game: Game, command: any) => Game>} */
const COMMANDS = {
  edit(game, { deal, was, now, at }) {
    const number = numberOf(game, deal);
    if (!now.length) return game.hands[number - 1] ? moves.deleteHand(game, number) : game;
    const { in_play: hand } = fromFile({ ...game, in_play: now });
    if (game.hands[number - 1]) return isFinished(now) ? moves.setHand(game, number, hand) : game;
    if (!number && was.length && isFinished(was)) return putBack(game, deal, hand);
    const entered = hand.length ? hand : blankHand(game);
    return enterHand(game, entered, Date.parse(at), Math.max(deal, ...game.deals) + 1);
  },
  misdeal(game, { deal, pass_deal }) {
    const slots = slotsOf(moves.callMisdeal(game, false));
    slots[game.hands.length].id = Math.max(deal, ...game.deals) + 1;
    return { ...withSlots(game, slots), dealer: moves.dealerAfter(game, Number(pass_deal)) };
  },
  stop: (game, { now }) => moves.stopGame(game, now),
  amend: (game, { now }) => ({ ...game, ...now }),
  settle(game, { first, now: { deals, hands, misdeals, ...settings } }) {
    const tail = fromFile({
      ...game,
      hands: hands.slice(0, -1),
      in_play: hands[hands.length - 1],
      deals,
      misdeals,
      times: [],
    });
    const head = slotsOf(game).filter((each) => each.id < first && isFinished(each.hand));
    return { ...withSlots(game, [...head, ...slotsOf(tail)]), ...settings };
  },
};

/** A corrected hand that the other phone has deleted. @param {Game} game @param {number} id @param {Hand} hand */
function putBack(game, id, hand) {
  const slots = slotsOf(game);
  const place = slots.findIndex((each) => each.id > id);
  slots.splice(Math.min(place < 0 ? slots.length : place, game.hands.length), 0, {
    ...blankSlot(game, id),
    hand,
  });
  return withSlots(game, slots);
}

/** A command names its hand by id, so here a hand keeps its id when it is finished.
 * @param {Game} game @param {Hand} hand @param {number} at @param {number} nextId */
function enterHand(game, hand, at, nextId) {
  if (!isFinished(hand)) return moves.setHand(game, nextNumber(game), hand);
  const tap = { at, freshId: game.deals[game.hands.length], isLate: isTimeUp(game, at) };
  return { ...moves.finishHand(game, hand, tap), deals: [...game.deals, nextId] };
}

/** The first release kept one hand under its game's id, with no link. So that hand waits until its
 * table is opened. @param {Copy} copy */
export function convertFirstDraft(copy) {
  const { mine } = copy;
  const name = Object.keys(localStorage).find((key) => key.replace(/^spades-\d+-/, "") === mine.id);
  const { deal: pad, entry: taps, unsent } = JSON.parse(localStorage.getItem(name ?? "") ?? "{}");
  if (!name || !unsent || hasChanges(copy)) return;
  const earlier = slotsOf(mine).slice(0, Math.min(pad.number - 1, mine.hands.length));
  const dealer = moves.dealerAfter(mine, earlier.length - mine.hands.length);
  const before = { ...withSlots(mine, [...earlier, blankSlot(mine, newHandId())]), dealer };
  const game = enterHand(
    before,
    handFromTaps(pad, taps, blankHand(mine)),
    serverTime(),
    newHandId(),
  );
  const theirs = latestRevision(copy);
  const base = earlier.length === pad.number - 1 ? { ...theirs, game: before } : null;
  const sync = /** @type {const} */ ({ state: "conflict", base, theirs });
  saveCopy(tryToMerge({ ...copy, mine: game, sync }, serverTime()));
  if (phone.isStored) localStorage.removeItem(name);
}
