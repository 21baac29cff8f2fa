// From one game to the next: beginning one, and joining another phone's.
/** @import {Command, Stamp} from "../../scoring/types.js" */
/** @import {Event, Kept, Pointer, State} from "./types.js" */
/** @import {Played} from "../../words/tonight.js" */
/** A night has no `games` in a rematch that the server has yet to tell of, or from the second release.
 * @typedef {{games?: Played[], names: string[], ends: string, previous: Pointer | null, latest: Pointer | null}} Night */
import { patched, timeAt } from "../../scoring/facts.js";
import { issue } from "./outbox.js";

const NIGHT_MS = 12 * 3_600_000;

/** With no game before it, a game's own outbox begins it.
 * @param {Kept} kept @param {Event} event @param {Stamp} stamp @param {State["games"]} games @returns {Kept} */
export function start(kept, event, stamp, games) {
  const child = begun(kept.heard && kept, event);
  const { key, game, scorebook } = event;
  /** @type {Command} */
  const command = { type: "start", key, game, ...(scorebook && { scorebook }), ...stamp };
  games[event.id] = child;
  return kept.heard ? issue(kept, [command], stamp) : { ...child, outbox: [command] };
}

/** @param {Kept} kept @param {Event} event @param {Stamp} stamp @param {State["games"]} games @returns {Kept} */
export function withdraw(kept, { of }, stamp, games) {
  games[of] = { ...games[of], outbox: [], gone: "This rematch was taken back." };
  return { ...issue(kept, [{ type: "withdraw", of }], stamp), note: "Took back the rematch." };
}

/** The server has begun a rematch: this phone's own, or another's with the same seats.
 * @param {State["games"]} games @param {string} id @param {Pointer} game */
export function join(games, id, game) {
  const [mine, theirs] = [games[id], game.uid === id ? undefined : games[game.uid]];
  const outbox = [...(theirs?.outbox ?? []), ...mine.outbox];
  games[id] = { ...mine, heard: null, outbox: [], parent: null, joined: game.uid };
  games[game.uid] = { ...mine, ...game, heard: theirs?.heard ?? mine.heard, outbox, parent: null };
  for (const [uid, each] of Object.entries(games)) {
    if (each.parent === id) games[uid] = { ...each, parent: game.uid };
  }
}

/** A rematch that is not yet begun depends on its parent's link. @param {State["games"]} games @param {string} uid */
export function passOnLink(games, uid) {
  const { outbox, gone = null } = games[uid];
  for (const { id } of outbox) {
    const isWithdrawn = outbox.some((each) => each.type === "withdraw" && each.of === id);
    if (games[id]?.parent !== uid || isWithdrawn || (games[id].gone ?? null) === gone) continue;
    games[id] = { ...games[id], gone };
    passOnLink(games, id);
  }
}

/** A game as it will be once the server has begun it. @param {Kept | null} parent @param {Event} event @returns {Kept} */
function begun(parent, { id, at, key, game }) {
  const { minutes } = game.rules;
  const ends_at = minutes && timeAt(Date.parse(at) + minutes * 60_000);
  const ledger = { facts: patched(game, { deal: 1, ends_at }), steps: [], version: 0 };
  const before = parent?.heard?.night;
  const isTonight = before && Date.parse(at) < Date.parse(before.ends);
  const night = {
    ...(isTonight ? { ends: before.ends } : { ends: timeAt(Date.parse(at) + NIGHT_MS), games: [] }),
    names: before?.names ?? [],
    previous: parent && { uid: parent.uid, key: parent.key },
    latest: null,
  };
  const heard = {
    uid: id,
    tag: "",
    id: "",
    started: at,
    ledger,
    night,
    rules_line: parent?.heard?.rules_line,
  };
  return {
    uid: id,
    key,
    heard,
    outbox: [],
    used: at,
    holder: parent?.holder ?? true,
    parent: parent?.uid,
  };
}
