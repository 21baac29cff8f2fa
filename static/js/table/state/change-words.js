// The words for a change. game/changes.js finds changes, and only this file names them.
/** @import {Rules} from "../../scoring/types.js" */
/** @import {Change} from "../../game/types.js" */

/** Such as "hand 2’s bids" or "the renege in hand 3". A removal is named as the thing removed.
 * @param {Change} change @param {Rules} rules @returns {string} */
export function thingChanged({ kind, hand: number, name }, { trick_word: tricks }) {
  const hand = `hand ${number}`;
  return {
    hand,
    bids: `${hand}’s bids`,
    tricks: `${hand}’s ${tricks}`,
    otherBids: `the change to ${hand}’s bids`,
    correction: `the correction to ${hand}`,
    replacement: `the new entry for ${hand}`,
    missedHand: `the missed ${hand}`,
    deletion: `the deletion of ${hand}`,
    renege: `the renege in ${hand}`,
    adjustment: `the adjustment in ${hand}`,
    misdeal: "the misdeal",
    rules: "the change of rules",
    clock: "the change to the clock",
    players: "the change to the players",
    paper: "the change to the scores from paper",
    stop: "the early stop",
    forfeit: "the forfeit",
    lastHand: "the choice of the final hand",
    date: "the change of date",
    dealer: "the change of dealer",
    choice: "the choice between the two sheets",
    goBack: "the return to an earlier sheet",
    bidTap: `the bid for ${name}`,
    tricksTap: `the ${tricks} for ${name}`,
    blindTap: "Blind",
    seatTap: "the change of bid",
    oneBidTap: "one bid for the side",
    lastBid: `a bid in ${hand}`,
  }[kind];
}

/** @param {Change} change @param {Rules} rules */
export const nameOfChange = (change, rules) =>
  (change.isRemoval ? "the removal of " : "") + thingChanged(change, rules);
