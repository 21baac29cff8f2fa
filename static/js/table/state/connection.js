// The calm lines about what this phone has not been able to send, for this game and for its others.
/** @import {Copy} from "../../game/types.js" */
/** @import {Context} from "./screen.js" */
import { hasUnsent, isLinkDead, latestRevision } from "../../game/copy.js";
import { quantity, sum } from "../../scoring/text.js";

const TONIGHT_MS = 24 * 3_600_000;

/** @param {Copy} copy @param {Context} context */
export function connectionOf(copy, { canScore, copies, troubles, isStored, now }) {
  const unsent = [...copies.values()].filter(hasUnsent);
  const waiting = unsent.filter((each) => !isLinkDead(each));
  const safe = isStored ? "safe on this phone" : "on this page only: keep it open";
  const trouble = troubles[copy.localId]?.cause;
  const isBarred = !canScore && hasUnsent(copy);
  const texts = [];

  if (isBarred) texts.push("This phone has a change that was not saved.");
  else if (copy.sync.state === "refused") {
    texts.push(`Not saved. ${copy.sync.cause} Undo takes it back.`);
  }
  const isStuck = !!(trouble || texts.length) && hasUnsent(copy) && !isLinkDead(copy);
  if (trouble) texts.push(trouble, canScore ? whatWaits(waiting, safe) : "This score may be old.");
  else if (waiting.some((each) => troubles[each.localId])) {
    texts.push(`Another game is not sent yet, and is ${safe}.`);
  }

  const others = unsent.filter((each) => each.localId !== copy.localId);
  const inConflict = others.find((each) => each.sync.state === "conflict" && !isLinkDead(each));
  const missing = others.find(
    ({ link, usedAt }) => link.state === "missing" && now - usedAt < TONIGHT_MS,
  );
  if (inConflict) texts.push("Another game on this phone needs your choice.");
  else if (missing) texts.push("Another game on this phone is missing from the server.");
  return {
    text: texts.join(" "),
    otherCopy: (inConflict ?? missing)?.localId,
    offersFile: isStuck,
  };
}

/** @param {Copy[]} waiting @param {string} safe */
function whatWaits(waiting, safe) {
  const hands = sum(waiting.map(countUnsentHands));
  if (hands) return `${quantity(hands, "hand")} ${hands > 1 ? "are" : "is"} ${safe}.`;
  return waiting.length ? `Your changes are ${safe}.` : "You can play on.";
}

/** @param {Copy} copy */
function countUnsentHands(copy) {
  const known = latestRevision(copy).game.deals;
  return copy.mine.deals.slice(0, -1).filter((id) => !known.includes(id)).length;
}

/** Why the link opens nothing, and what the player can do about it. @param {Copy} copy */
export function deadLinkOf(copy) {
  const { link } = copy;
  if (link.state !== "missing" && link.state !== "closed") return null;
  let advice = "";
  if (link.state === "missing") {
    advice = "This phone has the whole game. Save it as a file, and then import that file.";
  } else if (hasUnsent(copy)) {
    advice =
      "What was not sent stays on this phone. It will be sent once a link opens the game here.";
  }
  return { text: `${link.cause} ${advice}`.trim(), offersImport: link.state === "missing" };
}
