// Merging two sheets' hands. One that the base has finished is old, and is known by its id. Any
// other is new, and is known only by its bids and tricks.
/** @import {Entry, Game} from "../scoring/types.js" */
/** @import {Choice, Deal} from "./types.js" */
/** @typedef {Deal & {was?: Deal}} New `was` is the base's hand in play, if it began as that. */
/** @typedef {{prefer: Choice, blank: Deal, hasBase: boolean}} Merging */
import {
  bidsOf,
  blankDeal,
  cardsOf,
  dealsOf,
  hasCards,
  isBlank,
  isPlayed,
  same,
  withoutCards,
} from "./deals.js";
import { lineUp, zip } from "./line-up.js";

/** A value takes whichever sheet changed it. Where both did, `prefer` decides.
 * @template T, V @param {(each: T) => V} value @param {T} base @param {T} mine @param {T} theirs @param {Choice} prefer */
export function pick(value, base, mine, theirs, prefer) {
  if (same(value(mine), value(base))) return value(theirs);
  if (same(value(theirs), value(base))) return value(mine);
  return value(prefer === "mine" ? mine : theirs);
}

/** @param {Game | undefined} baseGame @param {Game} myGame @param {Game} theirGame @param {Choice} prefer */
export function mergedDeals(baseGame, myGame, theirGame, prefer) {
  const base = baseGame ? dealsOf(baseGame) : [];
  const old = base.slice(0, -1);
  const unused = 1 + Math.max(...(baseGame?.deals ?? []), ...myGame.deals, ...theirGame.deals);
  const theirs = sheetOf(theirGame, base);
  const mine = sheetOf(myGame, base).map((deal, index) => {
    const isTaken = !find(old, deal) && find(theirs, deal);
    return isTaken ? { ...deal, id: unused + 1 + index } : deal;
  });
  const preferred = { theirs, mine, both: [...theirs, ...mine] }[prefer];
  const merging = { prefer, blank: blankDeal(theirGame, unused), hasBase: !!baseGame };

  const kept = old.flatMap((was) => {
    const my = find(mine, was);
    const their = find(theirs, was);
    if (my && their) return mergedOld(was, my, their, prefer);
    // Deleted on one sheet, it goes, unless the other changed it and is preferred.
    const left = find(preferred, was);
    return left && !same(left.hand, was.hand) ? left : [];
  });
  let myNew = newAheadOf(kept, mine, old);
  let theirNew = newAheadOf(kept, theirs, old);
  if (prefer === "theirs") myNew = withoutMoved(myNew, theirNew);
  if (prefer === "mine") theirNew = withoutMoved(theirNew, myNew);
  const deals = [...kept, merging.blank].flatMap((deal, place) => [
    ...mergedNew(myNew[place], theirNew[place], merging),
    deal,
  ]);
  return upToTheHandInPlay(
    deals,
    preferred.filter((deal) => find(old, deal)),
  );
}

/** @param {Deal[]} deals @param {Deal} wanted */
const find = (deals, wanted) => deals.find((deal) => deal.id === wanted.id);

/** @param {Deal} a @param {Deal} b */
const haveSameCards = (a, b) => isPlayed(a.hand) && same(cardsOf(a.hand), cardsOf(b.hand));

/** @param {Deal} a @param {Deal} b */
const haveSameBids = (a, b) =>
  hasCards(a.hand) && hasCards(b.hand) && same(bidsOf(a.hand), bidsOf(b.hand));

/** @param {Deal} a @param {Deal} b */
const areAlike = (a, b) =>
  isPlayed(a.hand) && isPlayed(b.hand) ? haveSameCards(a, b) : haveSameBids(a, b);

/** An old hand that was deleted, and entered again in its place, is still that hand.
 * @param {Game} game @param {Deal[]} base @returns {New[]} */
function sheetOf(game, base) {
  const old = base.slice(0, -1);
  const inPlay = base[old.length];
  return dealsOf(game).map((deal, index, sheet) => {
    const was = old[index];
    const isAgain = was && !find(sheet, was) && !find(old, deal) && areAlike(deal, was);
    if (isAgain) return { ...deal, id: was.id };
    return deal.id === inPlay?.id ? { ...deal, was: inPlay } : deal;
  });
}

/** A sheet's new hands ahead of each kept one, and then those after them all.
 * @param {Deal[]} kept @param {New[]} sheet @param {Deal[]} old */
function newAheadOf(kept, sheet, old) {
  /** @type {New[][]} */
  const runs = kept.map(() => []);
  let run = [];
  for (const deal of sheet) {
    const place = kept.findIndex(({ id }) => id === deal.id);
    if (place >= 0) {
      runs[place] = run;
      run = [];
    } else if (!find(old, deal)) {
      run.push(deal);
    }
  }
  runs[kept.length] = run;
  return runs;
}

/** A hand that the preferred sheet has on the other side of an old one would count twice.
 * @param {New[][]} runs @param {New[][]} preferred */
function withoutMoved(runs, preferred) {
  /** @param {Deal[]} run @param {Deal} deal */
  const has = (run, deal) => run.some((each) => haveSameBids(each, deal));
  const unmatched = preferred.flatMap((run, place) =>
    run.filter((deal) => !has(runs[place], deal)),
  );
  return runs.map((run, place) =>
    run.filter((deal) => has(preferred[place], deal) || !has(unmatched, deal)),
  );
}

/** @param {Deal} was @param {Deal} mine @param {Deal} theirs @param {Choice} prefer */
function mergedOld(was, mine, theirs, prefer) {
  const cards = pick((deal) => cardsOf(deal.hand), was, mine, theirs, prefer);
  return mergedDeal(was, mine, theirs, same(cards, cardsOf(theirs.hand)) ? theirs : mine, prefer);
}

/** One hand under the server's id, with the rulings of both sheets and the cards of `played`.
 * @param {Deal} base @param {Deal} mine @param {Deal} theirs @param {Deal} played @param {Choice} prefer @returns {Deal} */
function mergedDeal(base, mine, theirs, played, prefer) {
  const hand = played.hand.map((entry, side) => {
    /** @param {(entry: Entry) => Partial<Entry>} part */
    const ruling = (part) => pick((deal) => part(deal.hand[side]), base, mine, theirs, prefer);
    const renege = ruling(({ penalty_tricks }) => ({ penalty_tricks }));
    const award = ruling(({ awarded_tricks }) => ({ awarded_tricks }));
    const agreed = ruling(({ adjust, note }) => ({ adjust, note }));
    return { ...entry, ...renege, ...award, ...agreed };
  });
  const larger = mine.misdeals > theirs.misdeals ? "mine" : "theirs";
  const misdeals = pick((deal) => deal.misdeals, base, mine, theirs, larger);
  const isLast = pick((deal) => deal.isLast, base, mine, theirs, prefer);
  return { id: theirs.id, hand, at: played.at, misdeals, isLast };
}

/** Hands with the same bids and tricks are lined up, and between them those with the same bids.
 * @param {New[]} mine @param {New[]} theirs @param {Merging} merging @returns {Deal[]} */
function mergedNew(mine, theirs, merging) {
  const { prefer, hasBase } = merging;
  const stretches = lineUp(theirs, mine, haveSameCards).flatMap((stretch) =>
    stretch.isPair ? stretch : lineUp(stretch.theirs, stretch.mine, haveSameBids),
  );
  return stretches.flatMap((each, index) => {
    const [my] = each.mine;
    const [their] = each.theirs;
    const isOneHand = each.isPair && (prefer !== "both" || !hasBase || areAlike(my, their));
    if (isOneHand) return paired(my, their, merging);
    if (index === stretches.length - 1) return mergedEnds(each.mine, each.theirs, merging);
    return prefer === "both" ? inOrderOfTime(each.mine, each.theirs) : each[prefer];
  });
}

/** Two new hands as one. The one that has got further says what was bid and won. With no base,
 * as after a restore, mine is the later copy. @param {New} mine @param {New} theirs @param {Merging} merging */
function paired(mine, theirs, { prefer, blank, hasBase }) {
  const progress = (/** @type {Deal} */ { hand }) =>
    Number(hasCards(hand)) + Number(isPlayed(hand));
  const lead = progress(mine) - progress(theirs);
  const isMine = lead ? lead > 0 : prefer === "mine" || !hasBase;
  const base = hasBase ? (mine.was ?? theirs.was ?? blank) : theirs;
  return mergedDeal(base, mine, theirs, isMine ? mine : theirs, prefer);
}

/** Bids in play that are unchanged since the base, and line up with nothing, go. @param {New} deal @returns {New} */
function withoutOldBids(deal) {
  const isUnchanged = deal.was && same(cardsOf(deal.hand), cardsOf(deal.was.hand));
  return isUnchanged ? { ...deal, hand: withoutCards(deal.hand) } : deal;
}

/** `prefer` decides as many hands as both sheets have, and the rest follow.
 * @param {New[]} myEnd @param {New[]} theirEnd @param {Merging} merging @returns {Deal[]} */
function mergedEnds(myEnd, theirEnd, merging) {
  const mine = myEnd.map(withoutOldBids);
  const theirs = theirEnd.map(withoutOldBids);
  /** @param {Deal | undefined} my @param {Deal | undefined} their */
  const differ = (my, their) => !!my && !!their && hasCards(my.hand) && hasCards(their.hand);
  if (merging.prefer === "both" && differ(mine[0], theirs[0])) {
    const isOpen = (/** @type {Deal} */ deal) => !isPlayed(deal.hand);
    const open = mergedEnds(mine.filter(isOpen), theirs.filter(isOpen), {
      ...merging,
      prefer: "theirs",
    });
    return [...inOrderOfTime(mine, theirs), ...open];
  }
  return zip(mine, theirs).flatMap(([my, their]) => {
    if (!my || !their) return my ?? their ?? [];
    if (!differ(my, their)) return paired(my, their, merging);
    return merging.prefer === "mine" ? my : their;
  });
}

/** Both sheets' finished hands, as their tricks were tapped. Each sheet keeps its own order.
 * @param {Deal[]} myDeals @param {Deal[]} theirDeals */
function inOrderOfTime(myDeals, theirDeals) {
  const mine = myDeals.filter((deal) => isPlayed(deal.hand));
  const theirs = theirDeals.filter((deal) => isPlayed(deal.hand));
  const deals = [];
  while (mine.length && theirs.length) {
    const isMineFirst = Date.parse(mine[0].at ?? "") < Date.parse(theirs[0].at ?? "");
    deals.push(...(isMineFirst ? mine : theirs).splice(0, 1));
  }
  return [...deals, ...theirs, ...mine];
}

/** Nothing follows a hand in play. An old one that was reopened stays finished if the preferred
 * sheet has played on from it. @param {Deal[]} deals @param {Deal[]} preferred Its old hands. */
function upToTheHandInPlay(deals, preferred) {
  const finished = preferred.filter((deal) => isPlayed(deal.hand));
  const sheet = [];
  for (const [index, deal] of deals.entries()) {
    const isFollowed = deals.slice(index + 1).some((later) => !isBlank(later.hand));
    const kept = isFollowed && !isPlayed(deal.hand) ? (find(finished, deal) ?? deal) : deal;
    sheet.push(kept);
    if (!isPlayed(kept.hand)) break;
  }
  return sheet;
}
