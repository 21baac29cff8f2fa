// The next state of this phone, after a tap or word from the server. Everything in this folder is
// pure: each event brings its own id and time.
/** @import {Stamp} from "../../scoring/types.js" */
/** @import {Answer, Event, Kept, Snapshot, State} from "./types.js" */
/** @typedef {(kept: Kept, event: Event, stamp: Stamp, games: State["games"]) => Kept} Handler */
import { capital } from "../../scoring/text.js";
import { change } from "../../words/screen.js";
import { withoutSettled } from "./disputes.js";
import { told, UNTOLD } from "./kept.js";
import { join, passOnLink, start, withdraw } from "./night.js";
import { hasGoneBack, headOf, issue, offerWhatWasLost, toSend } from "./outbox.js";
import { TAPS, withoutStaleTaps } from "./taps.js";

/** @param {State} state @param {Event} event @returns {State} */
export function reduce(state, event) {
  const { type, uid, id, at } = event;
  const games = { ...state.games };
  let kept = games[uid] ?? { uid, key: event.key, heard: null, outbox: [], used: at };
  const stamp = () => ({ id, at, by: state.phone, seen: kept.heard?.ledger.version ?? 0 });
  kept = (EVENTS[type] ?? tap)(kept, event, stamp(), games);
  games[uid] = kept.heard ? withoutStaleTaps(withoutSettled(kept, stamp())) : kept;
  passOnLink(games, uid);
  return { ...state, games };
}

/** @type {Handler} */
function tap(kept, event, stamp) {
  if (kept.gone) return kept;
  const { undone, dropped, ahead } = kept;
  const before = { ...kept, ...UNTOLD, used: event.at };
  return TAPS[event.type](before, { ...event, undone, dropped, ahead }, stamp);
}

/** All but taps on one game. @type {Record<string, Handler>} */
const EVENTS = {
  start,
  withdraw,

  /** The page may be older than what another tab has heard. If it is not, a poll will say so. */
  opened(kept, { key, holder, heard, at }, stamp) {
    const opened = { ...kept, key, holder, gone: null, parent: null, used: at };
    return hasGoneBack(heard, headOf(kept.heard)) ? opened : hear(opened, heard, stamp);
  },

  /** `head` is what had been heard when the request left: a reply may be overtaken, but not older. */
  answered(kept, { answers = [], game, head }, stamp, games) {
    let after = kept;
    for (const answer of answers) after = answered(games, after, answer);
    if (!game) return after;
    after = { ...after, gone: null };
    if (!hasGoneBack(game, headOf(after.heard)))
      return unforeseen(hear(after, game, stamp), answers);
    return hasGoneBack(game, head) ? offerWhatWasLost(after, game, stamp) : after;
  },

  gone(kept, { cause, isReplaced }) {
    const isSpent = isReplaced && !kept.outbox.length;
    return { ...kept, gone: cause, ...(isSpent && { heard: null, draft: null, fix: null }) };
  },

  /** Commands that wait for the player before they are sent. */
  halt: (kept, { commands, cause }, stamp) => ({
    ...issue(kept, commands, stamp),
    halt: { id: stamp.id, cause },
  }),

  told: (kept, { news }) => told(kept, news),
  read: (kept) => ({ ...kept, unread: [] }),
};

/** Every change that was not made here is told, however much has happened since.
 * @param {Kept} kept @param {Snapshot} heard @param {Stamp} stamp @returns {Kept} */
function hear(kept, heard, { by }) {
  const { steps } = heard.ledger;
  const known = new Set(steps.map((step) => step.id));
  const after = { ...kept, heard, outbox: kept.outbox.filter(({ id }) => !known.has(id)) };
  const since = headOf(kept.heard).version;
  const news = kept.heard ? steps.filter((step) => step.version > since && step.by !== by) : [];
  return news.length ? told({ ...after, ...UNTOLD }, ...news.map(change)) : after;
}

/** A dispute that the twin did not foresee would be sent for ever. @param {Kept} kept @param {Answer[]} answers @returns {Kept} */
function unforeseen(kept, answers) {
  const { id, cause } = answers.find(({ status }) => status === "disputed") ?? {};
  const isToSend = id && toSend(kept).some((command) => command.id === id);
  return isToSend ? { ...kept, halt: { id, cause: `Not saved: ${cause}.` } } : kept;
}

/** @param {State["games"]} games @param {Kept} kept @param {Answer} answer @returns {Kept} */
function answered(games, kept, { id, status, cause = "", game }) {
  const command = kept.outbox.find((each) => each.id === id);
  if (!command || status === "held" || status === "disputed") return kept;
  const without = { ...kept, outbox: kept.outbox.filter((each) => each !== command) };
  const why = cause && `${capital(cause)}.`;
  if (status === "refused") {
    if (command.type === "undo" || command.type === "withdraw") return told(without, why);
    if (command.type !== "start") return { ...kept, halt: { id, cause: `Not saved: ${cause}.` } };
    if (id === kept.uid) return { ...kept, gone: why };
    if (games[id]) games[id] = { ...games[id], gone: why };
    return told(without, why);
  }
  if (game && id === kept.uid) return told({ ...without, key: game.key, parent: null }, why);
  if (game && games[id]) join(games, id, game);
  return without;
}
