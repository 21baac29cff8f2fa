// What a tap at the table does to one game on this phone. Pure.
/** @import {Draft, Event, Kept, Signature, Taps, Unsigned} from "./types.js" */
/** @typedef {(kept: Kept, event: Event, signature: Signature) => Kept} Handler */
import { handAt, same } from "../../scoring/facts.js";
import { stacks } from "../../scoring/ledger.js";
import { disputeOf } from "./disputes.js";
import { issue, viewOf } from "./outbox.js";
import * as ask from "./questions.js";

const bidsOf = (/** @type {Draft["was"]} */ hand) => hand.map((entry) => entry.bids);

/** The hand that the pad is on: one being corrected, or else the hand in play. @param {Kept} kept */
export function turnOf(kept) {
  const { ledger, game, card } = viewOf(kept);
  const open = kept.fix ?? kept.draft;
  const deal = open?.deal ?? ledger.facts.deal;
  const was = kept.fix?.was ?? handAt(ledger.facts, deal);
  const number = game.deals.filter((each) => each < deal).length + 1;
  const pad = ask.padFor(card, number, was);
  const taps = open?.taps ?? ask.untapped(pad);
  return { deal, number, was, pad, taps, past: open?.past ?? [], asked: ask.question(pad, taps) };
}

/** @param {Kept} kept */
export const undoStacks = (kept) => stacks(viewOf(kept).ledger.steps);

/** Complete bids and a complete hand each become a command. Until then, taps are a draft.
 * @param {Kept} kept @param {Taps} taps @param {string} what @param {Signature} signature @returns {Kept} */
function tapped(kept, taps, what, signature) {
  const { deal, was, pad, past, taps: before } = turnOf(kept);
  const now = ask.tappedHand(pad, taps, was);
  const isBid = !kept.fix && !ask.bidQuestion(pad, taps) && !same(bidsOf(now), bidsOf(was));
  const slot = kept.fix ? "fix" : "draft";
  if (isBid || !ask.question(pad, taps)) {
    return issue({ ...kept, [slot]: null }, [{ type: "edit", deal, was, now }], signature);
  }
  const tap = { taps: before, what, after: undoStacks(kept)[0].at(-1)?.id };
  return { ...kept, [slot]: { deal, was, taps, past: [...past, tap] } };
}

/** Taps for a deal that has moved on, or under bids or rules that have changed, are dropped.
 * @param {Kept} kept @returns {Kept} */
export function withoutStaleTaps(kept) {
  const { ledger, card, game } = viewOf(kept);
  const { draft } = kept;
  if (!draft) return kept;
  const isSame = same(bidsOf(draft.was), bidsOf(handAt(ledger.facts, draft.deal)));
  const { nil_win, blind_nil_win, blind_min_bid } = game.rules;
  const worth = (/** @type {unknown} */ bid) =>
    bid === "nil"
      ? nil_win
      : bid === "blind nil"
        ? blind_nil_win
        : /blind/.test(`${bid}`)
          ? blind_min_bid
          : 0;
  const tapped = draft.taps.bids.filter((bid) => bid !== null);
  const isBarred = tapped.some((bid) => worth(bid) === null || turnOf(kept).pad.unbid);
  const stands = draft.deal === ledger.facts.deal && isSame && !card.ending && !isBarred;
  return stands ? kept : { ...kept, draft: null };
}

/** @type {Record<string, Handler>} */
export const TAPS = {
  key(kept, { key }, signature) {
    const { pad, taps, asked } = turnOf(kept);
    if (!asked) return kept;
    if (key === "blind") return tapped(kept, { ...taps, blind: !taps.blind }, "Blind", signature);
    const value = asked.kind === "who" ? key : ask.meaning(pad, taps, asked, key);
    if (value === null) return kept;
    const what = ask.whatIsAsked(asked, viewOf(kept).game.rules.trick_word);
    return tapped(kept, ask.answer(pad, taps, asked, value), what, signature);
  },

  /** Asks for a seat's bid again. A second tap on the seat lets the bid stand. */
  seat(kept, { seat }, signature) {
    const { taps } = turnOf(kept);
    const changing = taps.changing === seat ? null : seat;
    const again = { bids: taps.bids, team: taps.team, own: {}, won: {}, changing };
    return tapped(kept, again, "the change of bid", signature);
  },

  side(kept, { side }) {
    const { deal, was, taps, past } = turnOf(kept);
    const won = { ...taps.won };
    delete won[side];
    return {
      ...kept,
      [kept.fix ? "fix" : "draft"]: { deal, was, past, taps: { ...taps, won, side } },
    };
  },

  oneBid(kept, { side }, signature) {
    const { pad, taps } = turnOf(kept);
    const hasBid = ask.seatsOf(pad, side).some((seat) => taps.bids[seat] !== null);
    const team = taps.team.map((isTeam, each) => isTeam || each === side);
    const next = { bids: taps.bids, team, own: {}, won: {}, changing: hasBid ? side : null };
    return tapped(kept, next, "one bid for the side", signature);
  },

  /** Opens a recorded hand on the pad, or with no deal closes it. */
  correct(kept, { deal }) {
    if (!deal) return { ...kept, fix: null };
    const { ledger, card, game } = viewOf(kept);
    const was = handAt(ledger.facts, deal);
    const taps = ask.untapped(ask.padFor(card, game.deals.indexOf(deal) + 1, was));
    return { ...kept, fix: { deal, was, taps, past: [] } };
  },

  note: (kept, { note }) => ({ ...kept, note }),

  commands: (kept, { commands }, signature) => issue({ ...kept, fix: null }, commands, signature),

  /** Takes back the latest thing done, be it a tap or a step of the journal. */
  undo(kept, _, signature) {
    const { deal, was, past } = turnOf(kept);
    const [step, tap] = [undoStacks(kept)[0].at(-1), past.at(-1)];
    if (kept.fix)
      return { ...kept, fix: tap ? { deal, was, taps: tap.taps, past: past.slice(0, -1) } : null };
    if (tap && tap.after === step?.id) {
      const draft = { deal, was, taps: tap.taps, past: past.slice(0, -1) };
      return { ...kept, draft, undone: kept.draft, note: `Took back ${tap.what}.` };
    }
    if (!step) return kept;
    const after = issue(kept, [{ type: "undo", of: step.id }], signature);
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

  redo(kept, { undone }, signature) {
    if (undone) return { ...kept, draft: undone };
    const step = undoStacks(kept)[1].at(-1);
    return step ? issue(kept, [{ type: "undo", of: step.id }], signature) : kept;
  },

  /** `shown` is the dispute as it was on the screen: no choice settles another. */
  choose(kept, { label, shown }, signature) {
    const dispute = disputeOf(kept, signature);
    const choice = dispute?.choices[label];
    if (!choice || !same([dispute?.theirs, dispute?.mine], shown)) return kept;
    return {
      ...kept,
      halt: null,
      outbox: [...kept.outbox.slice(0, viewOf(kept).stuck), ...choice],
    };
  },
};
