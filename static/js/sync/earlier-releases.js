// Turns the work that an earlier release left waiting on this phone into games of today's kind.
// Whatever it cannot place stays where it was.
/** @import {Game, Hand} from "../scoring/types.js" */
/** @import {Kept} from "../game/types.js" */
/** @typedef {Record<string, any>} Facts A game as "3.bids", "3.renege0" and so on. "deal" is in play. */
import { blankDeal, dealsOf, isPlayed, whole, withDeals } from "../game/deals.js";
import { merged } from "../game/hearing.js";
import { hasChanges, newKept } from "../game/kept.js";
import * as moves from "../game/moves.js";
import { tappedHand } from "../game/questions.js";
import { numberOf } from "../scoring/game.js";
import { keep, phone, serverTime } from "./store.js";

const TABLE = "spades.table";

/** The second and third releases kept a game as last heard, and an outbox of commands. */
export function convertOutboxes() {
  const state = JSON.parse(localStorage.getItem(TABLE) ?? "null");
  if (!state) return;
  const games = Object.values(state.games);
  const commands = games.flatMap((old) => old.outbox);
  for (const old of games) {
    const start = commands.find(({ type, id }) => type === "start" && id === old.uid);
    const withdrawal = commands.some(({ type, of }) => type === "withdraw" && of === old.uid);
    try {
      if (old.heard && (old.outbox.length || old.draft || start || withdrawal)) {
        keep({ ...converted(old, start), withdrawnTo: withdrawal ? old.uid : "" });
      }
      if (phone.isStored) delete state.games[old.uid];
    } catch (error) {
      console.error(error);
    }
  }
  if (Object.keys(state.games).length) localStorage.setItem(TABLE, JSON.stringify(state));
  else localStorage.removeItem(TABLE);
}

/** @param {any} old @param {any} start @returns {Kept} */
function converted({ uid, key, heard, outbox, halt, draft, parent, holder, used }, start) {
  const { facts, steps } = heard.ledger;
  const named = { id: start ? uid : heard.id, started: heard.started };
  const revision = steps[steps.length - 1]?.id ?? uid;
  const kept = newKept({ uid, key, revision, game: gameOf(facts, named) }, Date.parse(used));
  // A command that was made before another phone's change was heard may not fit on top of it.
  const isBehind = (/** @type {any} */ command) =>
    steps.some(
      (/** @type {any} */ { version, by, patch }) =>
        version > command.seen && by !== command.by && !patch?.rules,
    );
  const isInsisting = (/** @type {any} */ { type, was }) => type === "edit" && was === null;
  const isInDoubt = halt?.lost || outbox.some(isBehind) || outbox.some(isInsisting);
  return {
    ...kept,
    name: phone.games.has(uid) ? `${uid}.${outbox[outbox.length - 1]?.id}` : uid,
    mine: replayed(facts, steps, outbox, named),
    base: isInDoubt ? null : kept.base,
    theirs: isInDoubt ? kept.base : null,
    start: start ? { parent: parent ?? undefined, scorebook: start.scorebook } : null,
    draft: isInDoubt ? null : (draft?.taps ?? null),
    night: { games: [], ends: heard.night.ends, previous: heard.night.previous?.uid ?? null },
    isHolder: !!holder,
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
  return whole({ ...settings, ...named, hands, in_play, deals, misdeals: dealsWith(".misdeal") });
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
    if (!now.length) return game.hands[number - 1] ? moves.withoutHand(game, number) : game;
    const { in_play: hand } = whole({ ...game, in_play: now });
    if (game.hands[number - 1]) return isPlayed(now) ? moves.withHand(game, number, hand) : game;
    if (!number && was.length && isPlayed(was)) return putBack(game, deal, hand);
    const fresh = Math.max(deal, ...game.deals) + 1;
    return moves.entered(game, hand.length ? hand : blankDeal(game, 0).hand, {
      at: Date.parse(at),
      fresh,
    });
  },
  misdeal(game, { deal, pass_deal }) {
    const deals = dealsOf(moves.misdeal(game, false));
    deals[game.hands.length].id = Math.max(deal, ...game.deals) + 1;
    return { ...withDeals(game, deals), dealer: moves.dealerAfter(game, Number(pass_deal)) };
  },
  stop: (game, { now }) => moves.stop(game, now),
  amend: (game, { now }) => ({ ...game, ...now }),
  settle(game, { first, now: { deals, hands, misdeals, ...settings } }) {
    const tail = whole({
      ...game,
      hands: hands.slice(0, -1),
      in_play: hands[hands.length - 1],
      deals,
      misdeals,
      times: [],
    });
    const head = dealsOf(game).filter((each) => each.id < first && isPlayed(each.hand));
    return { ...withDeals(game, [...head, ...dealsOf(tail)]), ...settings };
  },
};

/** A corrected hand that the other phone has deleted. @param {Game} game @param {number} id @param {Hand} hand */
function putBack(game, id, hand) {
  const deals = dealsOf(game);
  const place = deals.findIndex((each) => each.id > id);
  deals.splice(Math.min(place < 0 ? deals.length : place, game.hands.length), 0, {
    ...blankDeal(game, id),
    hand,
  });
  return withDeals(game, deals);
}

/** The first release kept one hand under its game's id, with no link. So that waits for its table.
 * @param {string} opened */
export function convertFirstDraft(opened) {
  const kept = /** @type {Kept} */ (phone.games.get(opened));
  const { mine, base } = kept;
  const name = Object.keys(localStorage).find((key) => key.replace(/^spades-\d+-/, "") === mine.id);
  const { deal: pad, entry: taps, unsent } = JSON.parse(localStorage.getItem(name ?? "") ?? "{}");
  if (!name || !unsent || !base || hasChanges(kept)) return;
  const fresh = Math.max(...mine.deals) + 1;
  const earlier = dealsOf(mine).slice(0, Math.min(pad.number - 1, mine.hands.length));
  const before = withDeals(mine, [...earlier, blankDeal(mine, fresh)]);
  const dealer = moves.dealerAfter(mine, earlier.length - mine.hands.length);
  const hand = tappedHand(pad, taps, blankDeal(mine, 0).hand);
  const game = moves.entered({ ...before, dealer }, hand, { at: serverTime(), fresh: fresh + 1 });
  const fits = earlier.length === pad.number - 1;
  const from = fits ? { ...base, game: { ...before, dealer } } : null;
  keep(merged({ ...kept, mine: game, base: from, theirs: base }, serverTime()));
  if (phone.isStored) localStorage.removeItem(name);
}
