// A phone shows the game that it last heard of, with its unanswered commands on top.
/** @import {Command, Ledger, Stamp, Unstamped} from "../../scoring/types.js" */
/** @import {Head, Kept, Snapshot, View} from "./types.js" */
import { dealsWith, gameOf, handAt, same } from "../../scoring/facts.js";
import { apply } from "../../scoring/ledger.js";
import { score } from "../../scoring/scorecard.js";
import { quantity } from "../../scoring/text.js";

/** @type {WeakMap<Command[], {heard: Snapshot, halt: Kept["halt"], view: View}>} */
const views = new WeakMap();

/** @type {WeakMap<Command, [Ledger, ReturnType<typeof apply>]>} */
const outcomes = new WeakMap();

/** A tap costs the same however many commands wait. @param {Ledger} ledger @param {Command} command */
function applyOnce(ledger, command) {
  const known = outcomes.get(command);
  const outcome = known?.[0] === ledger ? known[1] : apply(ledger, command);
  outcomes.set(command, [ledger, outcome]);
  return outcome;
}

/** @param {Kept} kept A game that has been heard of. @returns {View} */
export function viewOf(kept) {
  const { outbox, halt } = kept;
  const [heard, known] = [/** @type {Snapshot} */ (kept.heard), views.get(outbox)];
  if (known?.heard === heard && known.halt === halt) return known.view;
  let [ledger, stuck, cause] = [heard.ledger, 0, /** @type {View["cause"]} */ (null)];
  for (const command of outbox) {
    if (command.id === halt?.id) cause = "halted";
    else ({ ledger, cause } = applyOnce(ledger, command));
    if (cause) break;
    stuck += 1;
  }
  const game = { ...gameOf(ledger.facts), id: heard.id, started: heard.started };
  const view = { ledger, game, card: score(game), stuck, cause };
  views.set(outbox, { heard, halt, view });
  return view;
}

/** @param {Unstamped[]} commands @param {Stamp} stamp @returns {Command[]} */
export const stamped = (commands, stamp) =>
  commands.map((each, i) => ({ ...each, ...stamp, id: stamp.id + (i ? `-${i}` : "") }));

/** The first command that does not apply, and all behind it. None of them is sent. @param {Kept} kept */
export const stuckIn = (kept) => (kept.heard ? kept.outbox.slice(viewOf(kept).stuck) : []);

/** @param {Kept} kept */
export const toSend = (kept) => kept.outbox.slice(0, kept.outbox.length - stuckIn(kept).length);

/** @param {Kept} kept @param {Command[]} commands Those to put for the stuck ones. @returns {Kept} */
export const withStuck = (kept, commands) => ({ ...kept, outbox: [...toSend(kept), ...commands] });

/** New commands go ahead of any that are stuck, since they were made on the game without them.
 * @param {Kept} kept @param {Unstamped[]} commands @param {Stamp} stamp @returns {Kept} */
export function issue(kept, commands, stamp) {
  const stuck = stuckIn(kept);
  const after = withStuck(kept, [...stamped(commands, stamp), ...stuck]);
  return stuck.length ? { ...after, ahead: stamp.id } : after;
}

/** @param {Command[]} commands @param {number} from @param {number} by */
export const renumbered = (commands, from, by) =>
  commands.map((each) =>
    "deal" in each && each.deal >= from ? { ...each, deal: each.deal + by } : each,
  );

/** Commands as if those that stand undone had never been made. @param {Command[]} commands */
export function withoutUndone(commands) {
  const roots = new Map(commands.map(({ id }) => [id, id]));
  const dropped = new Set();
  for (const command of commands) {
    const root = command.type === "undo" && roots.get(command.of);
    if (!root) continue;
    roots.set(command.id, root);
    dropped.add(command.id);
    if (!dropped.delete(root)) dropped.add(root);
  }
  return commands.filter(({ id }) => !dropped.has(id));
}

/** @param {Snapshot | null} heard @returns {Head} */
export function headOf(heard) {
  const { version = 0, id } = heard?.ledger.steps.at(-1) ?? {};
  return { version, id };
}

/** Whether a journal lacks a step that it once had, as after a backup is restored.
 * @param {Snapshot} snapshot @param {Head} head */
export function hasGoneBack({ ledger }, { version, id }) {
  const step = ledger.steps.find((each) => each.version === version);
  return step ? step.id !== id : version > 0 && version >= (ledger.steps[0]?.version ?? 0);
}

/** The hands that only this phone still has go back in its outbox, to wait for a decision.
 * @param {Kept} kept @param {Snapshot} heard @param {Stamp} stamp @returns {Kept} */
export function offerWhatWasLost(kept, heard, stamp) {
  const [mine, theirs] = [/** @type {Snapshot} */ (kept.heard).ledger.facts, heard.ledger.facts];
  /** @type {Unstamped[]} */
  const edits = [];
  let next = Math.min(theirs.deal, mine.deal);
  for (const deal of dealsWith(mine, "tricks")) {
    const [now, place] = [handAt(mine, deal), deal < theirs.deal ? deal : next++];
    const was = handAt(theirs, place);
    // Against a hand that the server has, this is a dispute, which shows both.
    const edit = { deal: place, was: was[0].tricks.length ? [] : was, now };
    if (!same(was, now)) edits.push({ type: "edit", ...edit });
  }
  const lost = stamped(edits, { ...stamp, seen: heard.ledger.version });
  const cause = `The server has gone back to an older copy. This phone has ${quantity(lost.length, "hand")} that it lacks.`;
  const halt = lost[0] ? { id: lost[0].id, cause, lost: lost.map(({ id }) => id) } : kept.halt;
  const outbox = [...lost, ...renumbered(kept.outbox, mine.deal, next - mine.deal)];
  return { ...kept, heard, halt, outbox };
}
