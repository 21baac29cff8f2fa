// Each choice between two sheets names the list of hands that it wants, and that list becomes one
// command.
/** @import {Command, Tail, Unstamped} from "../../scoring/types.js" */
/** @import {Sheets} from "./comparison.js" */
/** @import {Stuck} from "./disputes.js" */
/** @import {Merged, Row, Sheet, Stretch} from "./sheets.js" */
/** @import {Choice} from "./types.js" */
import { difference, same, tailFacts } from "../../scoring/facts.js";
import { dealerSeat, numberOf } from "../../scoring/game.js";
import * as sheets from "./sheets.js";

const NO_DEAL_IN_PLAY = 1; // Where theirs has played on, so that my stop is asked about.

/** `last_hand` counts hands, so it moves with a change in how many come before it.
 * @param {number | null} last @param {number} place @param {number} by */
const shifted = (last, place, by) => (last && last > place ? Math.max(last + by, place + 1) : last);

/** What is left of my commands, such as a stop, still means the same place in my sheet.
 * @param {Sheets} both @param {number} place @param {number} by @param {number} inPlay */
const behind = ({ commands }, place, by, inPlay) =>
  commands.map((each) => {
    if (each.type === "stop") return { ...each, deal: inPlay };
    if (each.type !== "amend" || !each.now.last_hand) return each;
    return { ...each, now: { ...each.now, last_hand: shifted(each.now.last_hand, place, by) } };
  });

/** @param {Sheets} both @param {Choice | null} choice @param {number} hands */
function dealerFor({ game, theirs, mine }, choice, hands) {
  const misdeals = (/** @type {Sheet} */ { rows, inPlay }) =>
    [...rows, inPlay].flatMap((row) => row.misdeals).length;
  // A sheet that missed a hand or a misdeal has the wrong dealer. With a slip, both have it right.
  const knowsMore = misdeals(mine) - misdeals(theirs) || hands - theirs.rows.length;
  const isMine = choice ? choice === "mine" && knowsMore : knowsMore > 0;
  const { dealer, rows } = isMine ? mine : theirs;
  return sheets.dealerAfter(game, dealer, hands - rows.length);
}

const shapeOf = (/** @type {Row[]} */ rows) => rows.map((row) => row.misdeals.length);

/** @param {Stretch} stretch @param {Choice | null} choice @returns {Row[]} */
function taken({ theirs, mine }, choice) {
  if (choice !== "mine") return choice === "both" ? [...theirs, ...mine] : theirs;
  const isSlip = same(shapeOf(theirs), shapeOf(mine));
  return isSlip ? theirs.map((row, i) => ({ ...row, hand: mine[i].hand })) : mine;
}

/** Bids in play are spent if the choice has taken their hand whole from the other sheet.
 * @param {Sheet} sheet @param {Row[]} chosen @param {Row[]} others @returns {Sheet} */
function unspent(sheet, chosen, others = []) {
  const { inPlay } = sheet;
  const bids = others.filter((row) => chosen.includes(row)).map((row) => sheets.bidsOf(row.hand));
  if (!bids.some((each) => same(each, sheets.bidsOf(inPlay.hand)))) return sheet;
  const hand = inPlay.hand.map((entry) => ({ ...entry, bids: [] }));
  return { ...sheet, inPlay: { ...inPlay, hand } };
}

/** @param {Tail} a @param {Tail} b */
const isSame = (a, b) => !Object.keys(difference(tailFacts(a), tailFacts(b))).length;

/**
 * The commands for a choice on the first stretch that differs, or with none for no choice. Theirs
 * stands in any later stretch, and the rest of my sheet stays stuck behind, as the next question.
 * @param {Sheets} both @param {Choice | null} choice @returns {Command[]}
 */
export function commandsFor(both, choice, stopped = both.was.stopped) {
  const { first, before, was, theirs, mine, stamp } = both;
  const stretches = sheets.lineUp(theirs.rows, mine.rows);
  const [asked, ...later] = stretches.filter(({ kind }) => kind === "differs");
  const follows = stretches.find(({ kind }) => kind === "follows");
  const chosen = asked ? taken(asked, choice) : [];
  const isHeld = !!stopped && !!follows?.mine.length; // They would count, and change the result.
  /** @type {Merged[]} */
  const rows = [
    ...stretches.flatMap((each) =>
      each === asked ? chosen : each === follows ? [] : sheets.standing(each),
    ),
    ...(isHeld
      ? [theirs.inPlay]
      : sheets.ends(
          unspent(theirs, chosen, asked?.mine),
          unspent(mine, chosen, asked?.theirs),
          follows,
        )),
  ];
  const place = before + stretches.indexOf(asked);
  const longer = (/** @type {"theirs" | "mine"} */ whose) =>
    asked ? chosen.length - asked[whose].length : 0;
  const dealer = dealerFor(both, choice, rows.length - 1);
  const now = {
    ...{ ...sheets.numbered(rows, was), stopped },
    dealer: dealer === theirs.dealer && rows.length === was.hands.length ? was.dealer : dealer,
    last_hand: shifted(was.last_hand, place, longer("theirs")),
  };

  /** @type {Unstamped[]} */
  const made = isSame(now, was) ? [] : [{ type: "settle", first, was, now }];
  if (later.length || isHeld) {
    const left = stretches.flatMap((each) => (each === asked ? chosen : each.mine));
    const unplaced = [...left, mine.inPlay].map((row) => ({ ...row, deal: null }));
    const dealer = sheets.dealerAfter(both.game, mine.dealer, longer("mine"));
    const rest = { ...now, ...sheets.numbered(unplaced, now), dealer };
    made.push({ type: "settle", first, was: null, now: rest });
  } else {
    for (const [i, { clash }] of rows.entries()) {
      if (clash) made.push({ type: "edit", deal: now.deals[i], ...clash });
    }
  }
  const inPlay = follows?.theirs.length ? NO_DEAL_IN_PLAY : now.deals[rows.length - 1];
  return [...stamp(...made), ...behind(both, place, longer("mine"), inPlay)];
}

/** A hand that another phone took out goes back where it was.
 * @param {Stuck} stuck @param {number} first @param {Row["hand"]} hand @returns {Unstamped} */
export function putBack({ ledger, game }, first, hand) {
  const was = sheets.tailOf(ledger.facts, first);
  const { rows, inPlay, dealer } = sheets.sheetOf(was, dealerSeat(game));
  const dealt = sheets.numbered([{ deal: null, hand, misdeals: [] }, ...rows, inPlay], was);
  const last_hand = shifted(was.last_hand, numberOf(game, first) - 1, 1);
  return { type: "settle", first, was, now: { ...was, ...dealt, dealer, last_hand } };
}
