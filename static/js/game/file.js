// A game to and from the game file's format, which is how it travels to the server too.
/** @import {Game, Hand} from "../scoring/types.js" */
import { BLANK_ENTRY } from "../scoring/game.js";
import { slotsOf, withSlots } from "./slots.js";

export const BLANK_SIDE = { name: "", start_score: 0, start_bags: 0, start_sets: 0 };

const BLANK_GAME = {
  id: "",
  hands: [],
  in_play: [],
  misdeals: [],
  times: [],
  start_hands: 0,
  dealer: null,
  clockwise: null,
  stopped: null,
  forfeit: null,
  started: null,
  last_played: null,
  played_on: null,
  last_hand: null,
  ends_at: null,
};

/** A file leaves out the keys that have their defaults. On the phone every key is present.
 * @param {any} file @returns {Game} */
export function fromFile(file) {
  const game = { ...BLANK_GAME, ...file };
  const filled = (/** @type {Hand} */ hand) => hand.map((entry) => ({ ...BLANK_ENTRY, ...entry }));
  game.sides = game.sides.map((/** @type {object} */ side) => ({ ...BLANK_SIDE, ...side }));
  if (game.forfeit !== null) game.stopped = "leader";
  game.hands = game.hands.map(filled);
  game.in_play = filled(game.in_play);
  game.deals ??= Array.from({ length: game.hands.length + 1 }, (_, index) => index + 1);
  return withSlots(game, slotsOf(game));
}

/** @param {Game} game */
export const toFile = (game) => ({ format: 1, ...game });

/** A time in whole seconds, as the server writes it. @param {number} ms */
export const isoSeconds = (ms) => new Date(ms).toISOString().replace(/\.\d+/, "");
