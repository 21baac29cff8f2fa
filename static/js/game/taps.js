// What a tap on the pad does. Complete bids and a complete hand go into the game. Until then, the
// taps are a draft.
/** @import {Game, Hand} from "../scoring/types.js" */
/** @import {Event, Kept, Taps} from "./types.js" */
import { handOf, isNil, nextNumber, numberOf } from "../scoring/game.js";
import { score } from "../scoring/scorecard.js";
import { news } from "../words/wording.js";
import { changesBetween, done } from "./changes.js";
import { bidsOf, isPlayed, same } from "./deals.js";
import { remembering, showing, told } from "./kept.js";
import { entered, withHand } from "./moves.js";
import * as ask from "./questions.js";

/** The hand that the pad is on: one being corrected, or else the hand in play. @param {Kept} kept */
export function turnOf({ mine, draft, fix }) {
  const card = score(mine);
  const number = fix ? numberOf(mine, fix.deal) : nextNumber(mine);
  const was = handOf(mine, number);
  const pad = ask.padFor(card, number, was);
  const taps = fix?.taps ?? draft ?? ask.untapped(pad);
  return { card, number, was, pad, taps, asked: ask.question(pad, taps) };
}

/** A change that was made on this phone. @param {Kept} kept @param {Game} game @param {number} at @returns {Kept} */
export function moved(kept, game, at) {
  const [first] = changesBetween(kept.mine, game);
  if (!first) return { ...kept, fix: null };
  const step = { label: first.label, game: kept.mine, draft: kept.draft };
  const after = { ...showing(remembering(kept, step), game), fix: null };
  return first.isOrdinary ? after : told(after, done("Saved", first.label), at);
}

/** @param {Kept} kept @param {Taps} taps @param {string} label @param {Event} event @returns {Kept} */
function tapped(kept, taps, label, event) {
  const { number, was, pad, taps: before } = turnOf(kept);
  const hand = ask.tappedHand(pad, taps, was);
  const hasNewBids = !ask.bidQuestion(pad, taps) && !same(bidsOf(hand), bidsOf(was));
  if (kept.fix) {
    if (isPlayed(hand)) return moved(kept, withHand(kept.mine, number, hand), event.at);
    // A corrected bid leaves the hand whole, unless a nil has moved and needs its own tricks.
    if (hasNewBids && same(nilsOf(hand), nilsOf(was))) {
      const whole = hand.map((entry, side) => ({ ...entry, tricks: was[side].tricks }));
      return moved(kept, withHand(kept.mine, number, whole), event.at);
    }
    return { ...kept, fix: { ...kept.fix, taps, past: [...kept.fix.past, before] } };
  }
  if (isPlayed(hand)) return finished(kept, entered(kept.mine, hand, event), event.at);
  if (hasNewBids) return moved(kept, entered(kept.mine, hand, event), event.at);
  return { ...remembering(kept, { label, draft: kept.draft }), draft: taps };
}

/** Another question, which is nothing to undo. @param {Kept} kept @param {Taps} taps @returns {Kept} */
function turned(kept, taps) {
  return kept.fix ? { ...kept, fix: { ...kept.fix, taps } } : { ...kept, draft: taps };
}

/** @param {Hand} hand */
const nilsOf = (hand) =>
  hand.map(({ bids }) => [...bids.keys()].filter((place) => isNil(bids[place])));

/** A hand's tricks are one thing to Undo, however many taps they took.
 * @param {Kept} kept @param {Game} game @param {number} at */
function finished(kept, game, at) {
  const undo = kept.undo.slice(0, kept.undo.findLastIndex((step) => step.game) + 1);
  const after = moved({ ...kept, undo, draft: null }, game, at);
  const card = score(game);
  return !card.ending && news(card) ? told(after, news(card), at) : after;
}

/** @type {Record<string, (kept: Kept, event: Event) => Kept>} */
export const PAD_TAPS = {
  key(kept, event) {
    const { pad, taps, asked } = turnOf(kept);
    if (!asked) return kept;
    if (event.key === "blind") return tapped(kept, { ...taps, blind: !taps.blind }, "Blind", event);
    const value = asked.kind === "who" ? event.key : ask.meaning(pad, taps, asked, event.key);
    if (value === null) return kept;
    const label = ask.whatIsAsked(asked, kept.mine.rules.trick_word);
    return tapped(kept, ask.answer(pad, taps, asked, value), label, event);
  },

  /** Asks for a seat's bid, out of turn or again. A second tap lets a bid that is given be. */
  seat(kept, event) {
    const { bids, team, changing } = turnOf(kept).taps;
    const taps = { bids, team, own: {}, won: {}, changing: event.seat };
    if (bids[event.seat] === null) return turned(kept, taps);
    if (changing === event.seat) taps.changing = null;
    return tapped(kept, taps, "the change of bid", event);
  },

  /** Turns the question of tricks to another side. */
  side(kept, { side }) {
    const { taps } = turnOf(kept);
    const won = { ...taps.won };
    delete won[side];
    return turned(kept, { ...taps, won, side });
  },

  oneBid(kept, event) {
    const { pad, taps } = turnOf(kept);
    const hasBid = ask.seatsOf(pad, event.side).some((seat) => taps.bids[seat] !== null);
    const team = taps.team.map((isTeam, side) => isTeam || side === event.side);
    const next = { bids: taps.bids, team, own: {}, won: {}, changing: hasBid ? event.side : null };
    return tapped(kept, next, "one bid for the side", event);
  },

  /** Opens a recorded hand on the pad, or with no deal closes it. */
  correct(kept, { deal }) {
    const number = numberOf(kept.mine, deal);
    if (!kept.mine.hands[number - 1]) return { ...kept, fix: null };
    const pad = ask.padFor(score(kept.mine), number, kept.mine.hands[number - 1]);
    return { ...kept, fix: { deal, taps: ask.untapped(pad), past: [] } };
  },
};
