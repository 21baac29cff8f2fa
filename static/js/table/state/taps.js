// What a tap at the table does to one game on this phone.
/** @import {Command, Hand, Stamp} from "../../scoring/types.js" */
/** @import {Event, Kept, Taps} from "./types.js" */
/** @typedef {(kept: Kept, event: Event, stamp: Stamp) => Kept} Handler */
import { handAt, same } from "../../scoring/facts.js";
import { isNil, numberOf } from "../../scoring/game.js";
import { stacks } from "../../scoring/ledger.js";
import { KEPT_THEIRS, tookBackMine } from "../../words/disputes.js";
import { chosen, disputeOf } from "./disputes.js";
import { slotOf } from "./kept.js";
import { issue, stuckIn, viewOf, withStuck } from "./outbox.js";
import * as ask from "./questions.js";
import { bidsOf, isNewHand } from "./sheets.js";

const nilsOf = (/** @type {Hand} */ hand) =>
  hand.map(({ bids }) => [...bids.keys()].filter((place) => isNil(bids[place])));

/** The hand that the pad is on: one being corrected, or else the hand in play. @param {Kept} kept */
export function turnOf(kept) {
  const { ledger, game, card } = viewOf(kept);
  const open = kept[slotOf(kept)];
  const deal = open?.deal ?? ledger.facts.deal;
  const was = kept.fix?.was ?? handAt(ledger.facts, deal);
  const number = numberOf(game, deal);
  const pad = ask.padFor(card, number, was);
  const taps = open?.taps ?? ask.untapped(pad);
  return { deal, number, was, pad, taps, past: open?.past ?? [], asked: ask.question(pad, taps) };
}

/** @param {Kept} kept */
export const undoStacks = (kept) => stacks(viewOf(kept).ledger.steps);

/** Complete bids and a complete hand each become a command. Until then, taps are a draft.
 * @param {Kept} kept @param {Taps} taps @param {string} what @param {Stamp} stamp @returns {Kept} */
function tapped(kept, taps, what, stamp) {
  const { deal, was, pad, past, taps: before } = turnOf(kept);
  let now = ask.tappedHand(pad, taps, was);
  const isBid = !ask.bidQuestion(pad, taps) && !same(bidsOf(now), bidsOf(was));
  // A corrected bid leaves the hand whole, unless a nil has moved and needs its own tricks.
  const isWhole = kept.fix && isBid && same(nilsOf(now), nilsOf(was));
  if (isWhole) now = now.map((entry, side) => ({ ...entry, tricks: was[side].tricks }));
  if (isWhole || (isBid && !kept.fix) || !ask.question(pad, taps)) {
    return issue({ ...kept, [slotOf(kept)]: null }, [{ type: "edit", deal, was, now }], stamp);
  }
  const tap = { taps: before, what, after: undoStacks(kept)[0].at(-1)?.id };
  return { ...kept, [slotOf(kept)]: { deal, was, taps, past: [...past, tap] } };
}

/** Taps for a deal that has moved on, or under bids or rules that have changed, are dropped.
 * @param {Kept} kept @returns {Kept} */
export function withoutStaleTaps(kept) {
  const { ledger, card, game } = viewOf(kept);
  const { draft } = kept;
  if (!draft) return kept;
  const isSame = same(bidsOf(draft.was), bidsOf(handAt(ledger.facts, draft.deal)));
  const { nil_win, blind_nil_win, blind_min_bid } = game.rules;
  const worth = (/** @type {unknown} */ bid) => {
    if (bid === "nil") return nil_win;
    if (bid === "blind nil") return blind_nil_win;
    return /blind/.test(`${bid}`) ? blind_min_bid : 0;
  };
  const tapped = draft.taps.bids.filter((bid) => bid !== null);
  const isBarred = tapped.some((bid) => worth(bid) === null || turnOf(kept).pad.unbid);
  const stands = draft.deal === ledger.facts.deal && isSame && !card.ending && !isBarred;
  return stands ? kept : { ...kept, draft: null };
}

/** After a choice, the rest of my sheet is one command, whose last entry is its last hand.
 * @param {Command} command @returns {Command[]} */
function withoutLastEntry(command) {
  if (command.type !== "settle" || command.was || command.now.hands.length < 2) return [];
  const { deals, hands, misdeals } = command.now;
  const now = {
    ...command.now,
    deals: deals.slice(0, -1),
    hands: [...hands.slice(0, -2), handAt({ sides: hands[0] }, 0)],
    misdeals: misdeals.filter((deal) => deal < deals[deals.length - 2]),
  };
  return [{ ...command, now }];
}

/** A rematch that waits behind it is no entry on this sheet. @param {Kept} kept @returns {Kept} */
function undoneInDispute(kept) {
  const stuck = stuckIn(kept);
  const last = stuck.findLast(({ type }) => type !== "start" && type !== "withdraw") ?? stuck[0];
  const left = stuck.flatMap((each) => (each === last ? withoutLastEntry(each) : each));
  const note = tookBackMine(isNewHand(last), viewOf(kept).game);
  return { ...withStuck(kept, left), note, dropped: { by: "undo", stuck } };
}

/** @type {Record<string, Handler>} */
export const TAPS = {
  key(kept, { key }, stamp) {
    const { pad, taps, asked } = turnOf(kept);
    if (!asked) return kept;
    if (key === "blind") return tapped(kept, { ...taps, blind: !taps.blind }, "Blind", stamp);
    const value = asked.kind === "who" ? key : ask.meaning(pad, taps, asked, key);
    if (value === null) return kept;
    const what = ask.whatIsAsked(asked, viewOf(kept).game.rules.trick_word);
    return tapped(kept, ask.answer(pad, taps, asked, value), what, stamp);
  },

  /** Asks for a seat's bid again. A second tap on the seat lets the bid stand. */
  seat(kept, { seat }, stamp) {
    const { taps } = turnOf(kept);
    const changing = taps.changing === seat ? null : seat;
    const again = { bids: taps.bids, team: taps.team, own: {}, won: {}, changing };
    return tapped(kept, again, "the change of bid", stamp);
  },

  side(kept, { side }) {
    const { deal, was, taps, past } = turnOf(kept);
    const won = { ...taps.won };
    delete won[side];
    return {
      ...kept,
      [slotOf(kept)]: { deal, was, past, taps: { ...taps, won, side } },
    };
  },

  oneBid(kept, { side }, stamp) {
    const { pad, taps } = turnOf(kept);
    const hasBid = ask.seatsOf(pad, side).some((seat) => taps.bids[seat] !== null);
    const team = taps.team.map((isTeam, each) => isTeam || each === side);
    const next = { bids: taps.bids, team, own: {}, won: {}, changing: hasBid ? side : null };
    return tapped(kept, next, "one bid for the side", stamp);
  },

  /** Opens a recorded hand on the pad, or with no deal closes it. */
  correct(kept, { deal }) {
    if (!deal) return { ...kept, fix: null };
    const { ledger, card, game } = viewOf(kept);
    const was = handAt(ledger.facts, deal);
    const taps = ask.untapped(ask.padFor(card, numberOf(game, deal), was));
    return { ...kept, fix: { deal, was, taps, past: [] } };
  },

  note: (kept, { note }) => ({ ...kept, note }),

  commands: (kept, { commands }, stamp) => issue({ ...kept, fix: null }, commands, stamp),

  /** Takes back what the screen shows as the latest thing: a tap, a choice that sent nothing, this
   * phone's last entry in a dispute, or a step of the journal. */
  undo(kept, { dropped, ahead }, stamp) {
    const { deal, was, past } = turnOf(kept);
    const [step, tap] = [undoStacks(kept)[0].at(-1), past.at(-1)];
    if (kept.fix)
      return { ...kept, fix: tap ? { deal, was, taps: tap.taps, past: past.slice(0, -1) } : null };
    if (dropped?.by === "choice") return withStuck(kept, dropped.stuck);
    const stuck = stuckIn(kept);
    const isPadShown = !stuck.length || disputeOf(kept)?.about === "waits";
    if (isPadShown && tap && tap.after === step?.id) {
      const draft = { deal, was, taps: tap.taps, past: past.slice(0, -1) };
      return { ...kept, draft, undone: kept.draft, note: `Took back ${tap.what}.` };
    }
    if (stuck.length && !ahead) return undoneInDispute(kept);
    if (!step) return kept;
    const after = { ...issue(kept, [{ type: "undo", of: step.id }], stamp), ahead: null };
    if (!same(step.patch?.[`${deal}.bids`], [null, bidsOf(was)])) return after;
    // All but the last of the bids are taps again.
    const turn = turnOf({ ...after, draft: null });
    const follows = undoStacks(after)[0].at(-1)?.id;
    const taps = ask
      .retrace(turn.pad, turnOf(kept).pad.bids)
      .map((each) => ({ ...each, after: follows }));
    const last = taps.pop();
    return { ...after, draft: last && { deal, was: turn.was, taps: last.taps, past: taps } };
  },

  redo(kept, { undone, dropped }, stamp) {
    if (undone) return { ...kept, draft: undone };
    if (dropped?.by === "undo") return withStuck(kept, dropped.stuck);
    const step = undoStacks(kept)[1].at(-1);
    return step ? issue(kept, [{ type: "undo", of: step.id }], stamp) : kept;
  },

  /** `shown` is the dispute's rows as they were on the screen: no choice settles another. */
  choose(kept, { choice, shown }, stamp) {
    if (!same(disputeOf(kept)?.rows, shown)) return kept;
    const after = chosen(kept, choice, stamp);
    const isSent = viewOf(after).ledger.version > viewOf(kept).ledger.version;
    if (isSent) return { ...after, ahead: stamp.id };
    if (kept.halt) return after;
    return { ...after, note: KEPT_THEIRS, dropped: { by: "choice", stuck: stuckIn(kept) } };
  },
};
