/** @import {Rules} from "../scoring/types.js" */
import { quantity } from "../scoring/text.js";

/** @param {Rules} rules */
export function goal({ win_score, hand_limit, minutes }) {
  if (win_score !== null) return `to ${win_score}`;
  if (hand_limit) return quantity(hand_limit, "hand");
  return minutes ? quantity(minutes, "minute") : "no target";
}
