// The line above the pad that says what has just happened.
/** @import {Card} from "../../scoring/types.js" */
/** @import {Copy, Notice, Renaming} from "../../game/types.js" */
import { isOrdinary } from "../../game/changes.js";
import { dealerAfter } from "../../game/moves.js";
import { isNews } from "../../game/replies.js";
import { nextNumber, onSheet, seatNames } from "../../scoring/game.js";
import { played } from "../../scoring/scorecard.js";
import { listed } from "../../scoring/text.js";
import { callOuts, verdict } from "../../words/wording.js";
import { nameOfChange, thingChanged } from "./change-words.js";

const MOST_NAMED = 4;

const RESULTS = { ended: "That ends the game.", changed: "The result has changed." };

/** What is said of a change, and of a removal. */
const VERBS = {
  saved: ["Saved", "Took back"],
  undone: ["Took back", "Put back"],
  redone: ["Put back", "Took back"],
};

/** @param {Copy} copy @param {Card} card @param {boolean} canScore @param {number} now */
export function noticeOf(copy, card, canScore, now) {
  const { notice, history } = copy;
  return {
    text: notice ? sentencesOf(notice, card, canScore).filter(Boolean).join(" ") : "",
    isNews: isNews(copy, now),
    canRedo: canScore && history.redo.length > 0,
    dealBack: canScore ? offerToMoveDealBack(copy) : "",
  };
}

/** @param {Notice} notice @param {Card} card @param {boolean} canScore */
function sentencesOf(notice, card, canScore) {
  const { kind, changes, renamings = [], newResult } = notice;
  const sentences = [];
  if (kind === "message") {
    sentences.push(notice.text);
  } else if (kind === "incoming") {
    sentences.push(...incomingSentences(notice, card, canScore));
  } else {
    const verb = VERBS[kind][changes[0].isRemoval ? 1 : 0];
    sentences.push(`${verb} ${thingChanged(changes[0], card.game.rules)}.`);
  }
  sentences.push(...renamings.map(renamingSentence));
  if (newResult) sentences.push(`${RESULTS[newResult]} ${verdict(card)}.`);
  return sentences;
}

/** A watcher is not told of ordinary play, only of what there is to call out.
 * @param {Notice} notice @param {Card} card @param {boolean} canScore */
function incomingSentences({ changes }, card, canScore) {
  const { game, ending } = card;
  const names = changes.map((change) => nameOfChange(change, game.rules));
  const named = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), "more"] : names;
  const isPlayingOn = changes.every(isOrdinary);
  const hasNewHand = isPlayingOn && !ending && changes.some(({ kind }) => kind !== "bids");
  return [
    canScore || !isPlayingOn ? `From another phone: ${listed(named)}.` : "",
    hasNewHand ? callOuts(card) : "",
    played(card) < game.hands.length ? "Hands after the end are kept, but not counted." : "",
  ];
}

/** @param {Renaming} renaming */
const renamingSentence = ({ was, now, hasMoved }) =>
  hasMoved ? `${was}’s bids are now ${now}’s.` : `${was} is now ${now}.`;

/** A hand that was entered twice has passed the deal twice, so deleting it brings this offer.
 * @param {Copy} copy */
function offerToMoveDealBack({ mine, notice }) {
  const [change] = notice?.kind === "saved" ? notice.changes : [];
  const wasLatest = change?.kind === "deletion" && change.hand === onSheet(mine, nextNumber(mine));
  return wasLatest ? `Move the deal back to ${seatNames(mine)[dealerAfter(mine, -1)]}` : "";
}
