// From one game to the next: beginning one, joining another phone's, and tonight's wins.
/** @import {Command, Stamp} from "../../scoring/types.js" */
/** @import {Event, Kept, Pointer, State} from "./types.js" */
/** @typedef {{wins: number[], names: string[], ends: string, previous: Pointer | null, latest: Pointer | null}} Night */
import { patched, timeAt } from "../../scoring/facts.js";
import { players } from "../../scoring/game.js";
import { issue, viewOf } from "./outbox.js";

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

/** Tonight's wins for each seat, this game's included. @param {Kept} kept */
export function winsTonight(kept) {
  const { card, game } = viewOf(kept);
  const wins = kept.heard?.night.wins ?? [];
  return wins.map((before, seat) => before + +(seat % game.sides.length === card.ending?.winner));
}

/** A game as it will be once the server has begun it. @param {Kept | null} parent @param {Event} event @returns {Kept} */
function begun(parent, { id, at, key, game }) {
  const { minutes } = game.rules;
  const ends_at = minutes && timeAt(Date.parse(at) + minutes * 60_000);
  const ledger = { facts: patched(game, { deal: 1, ends_at }), steps: [], version: 0 };
  const [seated, before] = [players(game), parent ? players(viewOf(parent).game) : []];
  const wins = seated.map((name, seat) => {
    const from = name === before[seat] ? seat : name ? before.indexOf(name) : -1;
    return (parent && winsTonight(parent)[from]) || 0;
  });
  const night = {
    ends: timeAt(Date.parse(at) + NIGHT_MS),
    ...parent?.heard?.night,
    names: [...new Set([...(parent?.heard?.night.names ?? []), ...seated.filter(Boolean)])],
    ...{ wins, previous: parent && { uid: parent.uid, key: parent.key }, latest: null },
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
