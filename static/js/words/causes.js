/** @import {Cause, Game} from "../scoring/types.js" */
import { nextNumber, onSheet } from "../scoring/game.js";

const WORDS = {
  different: "another phone has it differently",
  taken_back: "another phone had the same, and took it back",
  played_on: "another phone has played on from there",
  taken_out: "another phone has deleted that hand, or thrown it in",
  moved: "another phone has chosen between two sheets since",
  too_soon: "hand # is not complete",
  ended: "the game has ended",
  shared: "another phone had entered the same",
  too_far_back: "Undo does not reach that far back: tap a hand to correct it",
};

/** @param {Cause | "halted" | null} cause @param {Game} game */
export const said = (cause, game) =>
  cause && cause !== "halted"
    ? WORDS[cause].replace("#", `${onSheet(game, nextNumber(game))}`)
    : "";
