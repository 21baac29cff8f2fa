// One game on this phone: making it, changing what it shows, and telling the player.
/** @import {Game} from "../scoring/types.js" */
/** @import {Kept, Step} from "./types.js" */
import { handOf, isUnbid, nextNumber } from "../scoring/game.js";
import { score } from "../scoring/scorecard.js";
import { bidsOf, cardsOf, same, timeAt } from "./deals.js";

const GAMES_TO_UNDO = 20;
const NIGHT_MS = 12 * 3_600_000;

/** A game that the server has, or will have once it is begun.
 * @param {{uid: string, key: string, revision: string, game: Game}} first @param {number} at @returns {Kept} */
export function newKept({ uid, key, revision, game }, at) {
  return {
    name: uid,
    uid,
    key,
    mine: game,
    base: { id: revision, game },
    sent: null,
    theirs: null,
    start: null,
    withdrawnTo: "",
    gone: "",
    refusal: "",
    draft: null,
    fix: null,
    undo: [],
    redo: [],
    notice: null,
    tag: "",
    title: game.rules.name,
    night: { games: [], ends: timeAt(at + NIGHT_MS), previous: null },
    isHolder: true,
    heardAt: 0,
    usedAt: at,
  };
}

/** @param {Kept} kept */
export const hasChanges = (kept) => !!kept.sent || !same(kept.mine, kept.base?.game);

/** Whether the phone has anything that the server lacks. @param {Kept} kept */
export const isUnsent = (kept) =>
  hasChanges(kept) || (!kept.gone && !!(kept.start || kept.withdrawnTo));

/** @param {Kept} kept @param {string} text @param {number} at @param {string[]} news @returns {Kept} */
export const told = (kept, text, at, news = []) => ({ ...kept, notice: { text, at, news } });

/** Puts a step on the stack for Undo. @param {Kept} kept @param {Step} step @returns {Kept} */
export function remembering(kept, step) {
  const steps = [...kept.undo, step];
  const games = steps.filter((each) => each.game);
  const first = steps.indexOf(games[games.length - GAMES_TO_UNDO]);
  return { ...kept, undo: steps.slice(Math.max(first, 0)), redo: [] };
}

/** Shows another game. Taps that it would make nonsense of are dropped.
 * @param {Kept} kept @param {Game} game @returns {Kept} */
export function showing(kept, game) {
  const { mine, draft, fix } = kept;
  const hasSameRules = same(mine.rules, game.rules);
  const inPlay = (/** @type {Game} */ each) => [
    bidsOf(handOf(each, nextNumber(each))),
    isUnbid(each, nextNumber(each)),
    each.misdeals.length,
  ];
  const isSameDeal = game.hands.length <= mine.hands.length && same(inPlay(mine), inPlay(game));
  const corrected = (/** @type {Game} */ each) =>
    cardsOf(each.hands[each.deals.indexOf(fix?.deal ?? 0)] ?? []);
  return {
    ...kept,
    mine: game,
    refusal: same(mine, game) ? kept.refusal : "",
    draft: hasSameRules && isSameDeal && !score(game).ending ? draft : null,
    fix: hasSameRules && same(corrected(mine), corrected(game)) ? fix : null,
  };
}
