// The next state of one game on this phone, after a tap or word from the server. Everything in this
// folder is pure: each event brings the time, and a fresh id.
/** @import {Event, Kept} from "./types.js" */
import { score } from "../scoring/scorecard.js";
import { verdict } from "../words/wording.js";
import { same } from "./deals.js";
import { answered, asking, chosen, merged } from "./hearing.js";
import { told } from "./kept.js";
import { moved, PAD_TAPS } from "./taps.js";
import { redo, undo } from "./undo.js";

const GLANCE_MS = 2000; // A tap leaves news alone until it has been on the screen for this long.

/** @type {Record<string, (kept: Kept, event: Event) => Kept>} */
const TAPS = {
  ...PAD_TAPS,
  undo,
  redo,
  choose: chosen,
  move: (kept, { move, at }) => moved(kept, move(kept.mine), at),
  withdraw: (kept, { to }) => ({ ...kept, withdrawnTo: to }),
};

/** @type {Record<string, (kept: Kept, event: Event) => Kept>} */
const EVENTS = {
  /** The page's game is taken only if it is known to follow this phone's. Otherwise a poll tells. */
  opened(kept, event) {
    const { heard, recent, isHolder, at } = event;
    const opened = {
      ...kept,
      key: heard.key,
      isHolder,
      tag: "",
      gone: "",
      refusal: "",
      usedAt: at,
    };
    const follows = !kept.sent && recent.includes(asking(kept).revision);
    return follows ? answered(opened, { ...event, knows: true }) : opened;
  },
  send: (kept, { id }) => ({ ...kept, sent: kept.sent ?? { id, game: kept.mine } }),
  answered: (kept, event) => (same(event.asked, asking(kept)) ? answered(kept, event) : kept),
  refused(kept, { asked, cause }) {
    if (!same(asked, asking(kept))) return kept;
    return { ...kept, sent: null, refusal: same(kept.sent?.game, kept.mine) ? cause : "" };
  },
  gone(kept, { cause, at }) {
    const gone = { ...kept, gone: cause, withdrawnTo: "", tag: "", heardAt: at };
    return kept.withdrawnTo ? { ...gone, sent: null, mine: kept.base?.game ?? kept.mine } : gone;
  },
  stays: (kept) => ({ ...kept, withdrawnTo: "" }),
  tell: (kept, { text, at }) => told(kept, text, at),
};

/** @param {Kept} kept @param {Event} event @returns {Kept} */
export function reduce(kept, event) {
  const after = event.type in TAPS ? tapped(kept, event) : EVENTS[event.type](kept, event);
  return withWinner(merged(after, event.at, event.type === "opened"), event.at);
}

/** @param {Kept} kept @param {Event} event */
function tapped(kept, event) {
  if (kept.gone) return kept;
  const { notice } = kept;
  const isUnread = notice?.news.length && event.at - notice.at < GLANCE_MS;
  return TAPS[event.type]({ ...kept, notice: isUnread ? notice : null, usedAt: event.at }, event);
}

/** A finished game says so when its winner is no longer the one that it last showed.
 * @param {Kept} kept @param {number} at @returns {Kept} */
function withWinner(kept, at) {
  const card = score(kept.mine);
  if (!card.ending || card.ending.winner === kept.winner) return kept;
  const after = { ...kept, winner: card.ending.winner };
  if (kept.winner === undefined) return after;
  const text = `${kept.notice?.text ?? ""} The result has changed. ${verdict(card)}.`;
  return told(after, text.trim(), at, kept.notice?.news);
}
