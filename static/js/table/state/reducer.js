// The next state of this phone, after a tap or word from the server. Pure: each event brings its
// own id and time.
/** @import {Answer, Command, Event, Facts, Kept, Signature, Snapshot, State} from "./types.js" */
import { patched } from "../../scoring/facts.js";
import { players } from "../../scoring/game.js";
import { capital } from "../../scoring/text.js";
import { disputeOf } from "./disputes.js";
import { hasGoneBack, headOf, issue, offerWhatWasLost, viewOf } from "./outbox.js";
import { TAPS, withoutStaleTaps } from "./taps.js";

const NIGHT_MS = 12 * 3_600_000;

/** @param {number} ms */
export const timeAt = (ms) => new Date(ms).toISOString().replace(/\.\d+/, "");

/** @param {State} state @param {Event} event @returns {State} */
export function reduce(state, event) {
  const { type, uid, id, at } = event;
  const games = { ...state.games };
  let kept = games[uid] ?? { uid, key: event.key, heard: null, outbox: [], used: at };
  const signature = { id, at, by: state.phone, seen: kept.heard?.ledger.version ?? 0 };

  if (type === "opened") {
    // The page may be older than what another tab has heard. If it is not, a poll will say so.
    const { key, holder, heard } = event;
    kept = { ...kept, key, holder, gone: null, parent: null, used: at };
    if (!hasGoneBack(heard, headOf(kept.heard))) kept = hear(kept, heard);
  } else if (type === "answered") {
    for (const answer of event.answers ?? []) kept = answered(games, kept, answer);
    if (event.game) kept = { ...heardAnew(kept, event, signature), gone: null };
  } else if (type === "gone") {
    const isSpent = event.isReplaced && !kept.outbox.length;
    kept = { ...kept, gone: event.cause, ...(isSpent && { heard: null, draft: null, fix: null }) };
  } else if (type === "start") {
    // With no game before it, a game's own outbox begins it.
    const child = begun(kept.heard && kept, event);
    /** @type {Command} */
    const start = { type: "start", key: event.key, game: event.game, ...signature };
    games[id] = child;
    kept = kept.heard ? issue(kept, [start], signature) : { ...child, outbox: [start] };
  } else if (type === "withdraw") {
    games[event.of] = { ...games[event.of], outbox: [], gone: "This rematch was taken back." };
    kept = { ...issue(kept, [{ type, of: event.of }], signature), note: "Took back the rematch." };
  } else if (type === "old hand") {
    kept = { ...issue(kept, event.commands, signature), halt: { id, cause: event.cause } };
  } else if (!kept.gone) {
    const before = { ...kept, note: "", undone: null, used: at };
    kept = TAPS[type](before, { ...event, undone: kept.undone }, signature);
  }
  games[uid] = kept.heard ? withoutStaleTaps(withoutSettled(kept, signature)) : kept;
  passOnLink(games, uid);
  return { ...state, games };
}

/** A rematch that is not yet begun depends on its parent's link. @param {State["games"]} games @param {string} uid */
function passOnLink(games, uid) {
  const { outbox, gone = null } = games[uid];
  for (const { id } of outbox) {
    const isWithdrawn = outbox.some((each) => each.type === "withdraw" && each.of === id);
    if (games[id]?.parent !== uid || isWithdrawn || (games[id].gone ?? null) === gone) continue;
    games[id] = { ...games[id], gone };
    passOnLink(games, id);
  }
}

/** @param {Kept} kept @param {Snapshot} heard @returns {Kept} */
function hear(kept, heard) {
  const known = new Set(heard.ledger.steps.map((step) => step.id));
  const isNews =
    kept.heard &&
    heard.ledger.steps.some(
      (step) =>
        step.version > headOf(kept.heard).version && !kept.outbox.some(({ id }) => id === step.id),
    );
  const outbox = kept.outbox.filter((command) => !known.has(command.id));
  return { ...kept, heard, outbox, ...(isNews && { note: "", undone: null }) };
}

/** `head` is what had been heard when the request left: a reply may be overtaken, but not older.
 * @param {Kept} kept @param {Event} event @param {Signature} signature */
function heardAnew(kept, { game, head }, signature) {
  if (!hasGoneBack(game, headOf(kept.heard))) return hear(kept, game);
  return hasGoneBack(game, head) ? offerWhatWasLost(kept, game, signature) : kept;
}

/** @param {State["games"]} games @param {Kept} kept @param {Answer} answer @returns {Kept} */
function answered(games, kept, { id, status, cause = "", game }) {
  const command = kept.outbox.find((each) => each.id === id);
  if (!command || status === "held" || status === "disputed") return kept;
  const without = { ...kept, outbox: kept.outbox.filter((each) => each !== command) };
  const why = `${capital(cause)}.`;
  if (status === "refused") {
    if (command.type === "undo" || command.type === "withdraw") return { ...without, note: why };
    if (command.type !== "start") return { ...kept, halt: { id, cause: `Not saved: ${cause}.` } };
    if (id === kept.uid) return { ...kept, gone: why };
    if (games[id]) games[id] = { ...games[id], gone: why };
    return without;
  }
  if (game && id === kept.uid) return { ...without, key: game.key, parent: null };
  if (game && games[id]) {
    const [mine, theirs] = [games[id], game.uid === id ? undefined : games[game.uid]];
    const outbox = [...(theirs?.outbox ?? []), ...mine.outbox];
    games[id] = { ...mine, heard: null, outbox: [], parent: null, joined: game.uid };
    games[game.uid] = {
      ...mine,
      ...game,
      heard: theirs?.heard ?? mine.heard,
      outbox,
      parent: null,
    };
    for (const [uid, each] of Object.entries(games)) {
      if (each.parent === id) games[uid] = { ...each, parent: game.uid };
    }
  }
  return without;
}

/** Disputes that need nobody's choice go by themselves. @param {Kept} kept @param {Signature} signature @returns {Kept} */
function withoutSettled(kept, signature) {
  const dispute = disputeOf(kept, signature);
  if (!dispute || dispute.title) return kept;
  const { stuck, cause } = viewOf(kept);
  const outbox = [...kept.outbox.slice(0, stuck), ...dispute.choices[""]];
  const lost = { undo: "Nothing was undone", amend: "Your change was not saved" };
  const what = lost[/** @type {"undo"} */ (kept.outbox[stuck].type)];
  return withoutSettled(
    { ...kept, outbox, note: what ? `${what}: ${cause}.` : kept.note },
    signature,
  );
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
