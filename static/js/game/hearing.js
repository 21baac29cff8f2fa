// What word from the server does to a game on this phone.
/** @import {Game} from "../scoring/types.js" */
/** @import {Event, Heard, Kept} from "./types.js" */
import { played, score } from "../scoring/scorecard.js";
import { listed } from "../scoring/text.js";
import { news } from "../words/wording.js";
import { changesBetween, done, whoseBids } from "./changes.js";
import { same, whole } from "./deals.js";
import { remembering, showing, told } from "./kept.js";
import { choices } from "./merge.js";
import { reopened } from "./moves.js";

const MOST_NAMED = 4;
export const UNATTENDED_MS = 60_000; // How long news stays on a phone that nobody taps.

/** The revision that a request names, and its save. An answer to any other request is stale.
 * @param {Kept} kept */
export const asking = (kept) => ({ revision: (kept.base ?? kept.theirs)?.id, save: kept.sent?.id });

/** @param {Kept} kept @param {Event} answer @returns {Kept} */
export function answered(kept, { heard, knows, landed, at }) {
  const { uid, key, tag, title, night, revision, game } = /** @type {Heard} */ (heard);
  // Without this, a hand that was undone while its reply was lost would come back.
  const base = landed && !kept.theirs ? kept.sent : kept.base;
  return {
    ...kept,
    uid,
    key,
    tag,
    title,
    night,
    base: knows ? base : null,
    theirs: { id: revision, game: whole(game) },
    sent: null,
    start: null,
    gone: "",
    heardAt: at,
  };
}

/** The results to choose from. @param {Kept} kept */
export const choicesOf = ({ base, mine, theirs }) =>
  theirs ? choices(base?.game, mine, theirs.game) : [];

/** Their game is merged in unless that makes a question, which is asked afresh after every event.
 * @param {Kept} kept @param {number} at @returns {Kept} */
export function merged(kept, at, isOpening = false) {
  const results = choicesOf(kept);
  if (results.length !== 1) return kept;
  return { ...cameIn(kept, results[0].game, at, isOpening), base: kept.theirs, theirs: null };
}

/** Undo asks again after Keep theirs, and after any other choice gives theirs.
 * @param {Kept} kept @param {Event} event @returns {Kept} */
export function chosen(kept, { choice, at }) {
  const results = choicesOf(kept);
  const result = results.find((each) => each.choice === choice);
  if (!result) return kept;
  const label = "the choice between the two sheets";
  const step =
    choice === "theirs"
      ? { label, draft: null, game: kept.mine, question: { base: kept.base } }
      : { label, draft: null, game: results[0].game };
  const after = { ...showing(kept, result.game), base: kept.theirs, theirs: null };
  return told({ ...after, undo: [step], redo: [] }, done("Saved", label), at);
}

/** @param {Kept} kept @param {Game} game @param {number} at @param {boolean} isOpening @returns {Kept} */
function cameIn(kept, game, at, isOpening) {
  const changes = changesBetween(kept.mine, game);
  if (!changes.length) return { ...kept, mine: game };
  const after = showing(withSteps(kept, game, changes), game);
  const card = score(game);
  const unread = kept.notice && at - kept.notice.at < UNATTENDED_MS ? kept.notice.news : [];
  const isOnlyFollowing =
    changes.every((each) => each.isOrdinary) && same(kept.mine, kept.base?.game);
  const handIn = (/** @type {string} */ label) => label.match(/hand \d+/)?.[0];
  const isOutdated = changes.some(({ label }) => unread.map(handIn).includes(handIn(label)));
  if (isOnlyFollowing && !isOutdated) {
    const isNewHand = game.hands.length > kept.mine.hands.length && !card.ending;
    return unread.length ? after : told(after, isNewHand ? news(card) : "", at);
  }

  const labels = [...new Set([...unread, ...changes.map((each) => each.label)])];
  const named = labels.length > MOST_NAMED ? [...labels.slice(0, MOST_NAMED - 1), "more"] : labels;
  const isOneChange = labels.length === 1 && !changes[0].isOrdinary;
  const source = isOpening ? "Changed meanwhile" : "From another phone"; // It may be our own form.
  let text = isOneChange ? done("Saved", labels[0]) : `${source}: ${listed(named)}.`;
  if (played(card) < game.hands.length) text += " Hands after the end are kept, but not counted.";
  return told(after, text + whoseBids(kept.mine, game), at, labels);
}

/** One thing with a name goes on the stack for Undo. A larger catch-up empties it.
 * @param {Kept} kept @param {Game} game @param {ReturnType<typeof changesBetween>} changes @returns {Kept} */
function withSteps(kept, game, [{ label }, ...others]) {
  if (others.length) return { ...kept, undo: [], redo: [] };
  if (!/^hand \d+$/.test(label))
    return remembering(kept, { label, game: kept.mine, draft: kept.draft });
  const bids = { label: `${label}’s bids`, game: kept.mine, draft: kept.draft };
  const tricks = {
    label: `${label}’s ${game.rules.trick_word}`,
    game: reopened(game),
    draft: null,
  };
  return remembering(remembering(kept, bids), tricks);
}
