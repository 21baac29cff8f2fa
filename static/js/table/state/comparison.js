// A dispute between two sheets. Each choice names the list of hands that it wants, and that list
// becomes one command.
/** @import {Command, Tail, Unstamped} from "../../scoring/types.js" */
/** @import {Merged, Row, Sheet, Stretch} from "./sheets.js" */
/** @import {Stuck} from "./disputes.js" */
/** @import {Choice, Dispute, Face, Settled} from "./types.js" */
/**
 * @typedef {Stuck & {first: number, before: number, was: Tail, theirs: Sheet, mine: Sheet}} Sheets
 *   Both from the deal `first`, which has `before` hands before it.
 */
import { isTimeUp } from "../../scoring/endings.js";
import { dealFacts, same } from "../../scoring/facts.js";
import { dealerSeat, numberOf, onSheet } from "../../scoring/game.js";
import * as words from "../../words/disputes.js";
import * as sheets from "./sheets.js";

const { bidsOf, isBid, lineUp } = sheets;

/** @param {Stuck} stuck @param {number} from @returns {Sheets} */
function sheetsFrom(stuck, from) {
  const { commands, ledger, game } = stuck;
  const first = Math.min(from, ledger.facts.deal);
  const onSheet = commands.filter((each) => sheets.isOnSheet(each, from));
  const was = sheets.tailOf(ledger.facts, first);
  return {
    ...{ ...stuck, first, was, before: numberOf(game, first) - 1 },
    commands: withLastHand(stuck, from).filter((each) => !onSheet.includes(each)),
    theirs: sheets.sheetOf(was, dealerSeat(game)),
    mine: sheets.mySheet(ledger, onSheet, from),
  };
}

/** A hand of mine that was tapped after the clock ran out has called the last hand.
 * @param {Stuck} stuck @param {number} from @returns {Command[]} */
function withLastHand({ commands, game }, from) {
  const hands = commands.filter(sheets.isNewHand);
  const place = hands.findIndex(({ at }) => isTimeUp(game, Date.parse(at)));
  if (place < 0 || game.last_hand || commands.some(({ type }) => type === "amend")) return commands;
  const { id, by, seen, at } = hands[place];
  const now = { last_hand: numberOf(game, from) + place };
  return [{ type: "amend", was: {}, now, id: `${id}-last`, by, seen, at }, ...commands];
}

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

/**
 * The commands for a choice on the first stretch that differs, or with none for no choice. Theirs
 * stands in any later stretch, and the rest of my sheet stays stuck behind, as the next question.
 * @param {Sheets} both @param {Choice | null} choice @returns {Command[]}
 */
function commandsFor(both, choice, stopped = both.was.stopped) {
  const { first, before, was, theirs, mine, stamp } = both;
  const stretches = lineUp(theirs.rows, mine.rows);
  const [asked, ...later] = stretches.filter(({ kind }) => kind === "differs");
  const follows = stretches.find(({ kind }) => kind === "follows");
  const chosen = asked ? taken(asked, choice) : [];
  const isHeld = !!stopped && !!follows?.mine.length; // They would count, and change the result.
  /** @type {Merged[]} */
  const rows = [
    ...stretches.flatMap((each) =>
      each === asked ? chosen : each === follows ? [] : sheets.standing(each),
    ),
    ...(isHeld ? [theirs.inPlay] : sheets.ends(theirs, mine, follows)),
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
  const made = ["hands", "deals", "dealer", "stopped"].some(
    (part) => !same(now[/** @type {"hands"} */ (part)], was[/** @type {"hands"} */ (part)]),
  )
    ? [{ type: "settle", first, was, now }]
    : [];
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
  const inPlay = follows?.theirs.length ? 1 : now.deals[rows.length - 1];
  return [...stamp(...made), ...behind(both, place, longer("mine"), inPlay)];
}

/** Both sheets side by side, from the first stretch that differs to their ends.
 * @param {Sheets} both @param {Stretch[]} stretches @returns {Dispute["rows"]} */
function sideBySide({ game, before, theirs, mine }, stretches) {
  const from = stretches.findIndex(({ kind }) => kind === "differs");
  /** @param {Sheet} sheet @param {Row} [row] @returns {Face | null} */
  function face({ rows, inPlay }, row) {
    if (!row || !Object.keys(dealFacts(0, row.hand)).length) return null;
    return { number: onSheet(game, before + [...rows, inPlay].indexOf(row) + 1), hand: row.hand };
  }
  const inPlay = { theirs: [theirs.inPlay], mine: [mine.inPlay] };
  const rows = [...stretches.slice(from), inPlay].flatMap((each, place) =>
    Array.from({ length: Math.max(each.theirs.length, each.mine.length) }, (_, i) => ({
      theirs: face(theirs, each.theirs[i]),
      mine: face(mine, each.mine[i]),
      isAsked: place === 0,
    })),
  );
  return rows.filter((row) => row.theirs || row.mine);
}

/** Hands that follow only on my sheet are simply kept, unless the other phone has said otherwise.
 * @param {Sheets} both @param {Row[]} extra */
function doubtAbout({ game, cause, theirs, mine }, extra) {
  const { hand } = theirs.inPlay;
  const isMine = [...extra, mine.inPlay].some((row) => same(bidsOf(row.hand), bidsOf(hand)));
  if (game.stopped) return "stopped";
  if (isBid(hand) && !isMine) return "other bids";
  if (extra.length < mine.rows.length) return null;
  return cause === "taken_back" ? "taken back" : cause === "taken_out" ? "taken out" : null;
}

/** @param {Sheets} both @param {Stretch[]} alike @param {Row[]} extra @param {string} about @returns {Dispute} */
function overExtraHands(both, alike, extra, about) {
  const { game, before, ledger, theirs, mine, stamp } = both;
  const asked = game.stopped ? extra : extra.slice(0, 1);
  const after = extra.slice(asked.length);
  // If theirs has that hand in play, my later ones wait until it is complete.
  const isCut = game.stopped || isBid(theirs.inPlay.hand);
  const rows = mine.rows.filter((row) => !(isCut ? extra : asked).includes(row));
  const kept = { ...mine, rows, inPlay: isCut ? theirs.inPlay : mine.inPlay };
  /** @type {Unstamped[]} */
  const waiting = (isCut ? after : []).map(({ hand }, i) => ({
    ...{ type: "edit", deal: ledger.facts.deal + i + 1, was: [], now: hand },
  }));
  const [{ theirs: held, ...first }, ...later] = sideBySide(both, [
    { kind: "differs", theirs: [theirs.inPlay], mine: asked },
    { kind: "follows", theirs: [], mine: after },
  ]);
  const state = about === "other bids" ? undefined : about;
  const shown = [
    { ...first, theirs: { ...held, state } },
    ...later.map((row) => ({ ...row, theirs: null })),
  ];
  return {
    about,
    number: onSheet(game, before + alike.length + 1),
    rows: shown.filter((row) => row.mine),
    choices: {
      theirs: [...commandsFor({ ...both, mine: kept }, "theirs"), ...stamp(...waiting)],
      mine: commandsFor(both, "mine", null),
    },
  };
}

/** @param {Stuck} stuck @param {number} deal Where my sheet begins. @returns {Dispute | Settled} */
export function overSheets(stuck, deal) {
  const { commands } = stuck;
  const from = Math.min(deal, ...commands.flatMap((c) => (c.type === "settle" ? c.first : [])));
  // My corrections to earlier hands go first, so that the sheets are the same up to here.
  const earlier = commands.filter((each) => each.type === "edit" && each.deal < from);
  if (earlier.length) return { left: [...new Set([...earlier, ...commands])], news: "" };

  const both = sheetsFrom(stuck, from);
  const { game, card, before, theirs, mine } = both;
  const stretches = lineUp(theirs.rows, mine.rows);
  const place = stretches.findIndex(({ kind }) => kind === "differs");
  if (place >= 0) {
    const isOnBoth = stretches[place].theirs.length && stretches[place].mine.length;
    /** @type {Choice[]} */
    const offered = isOnBoth ? ["theirs", "mine", "both"] : ["theirs", "mine"];
    return {
      about: "sheets",
      number: onSheet(game, before + place + 1),
      rows: sideBySide(both, stretches),
      choices: Object.fromEntries(offered.map((choice) => [choice, commandsFor(both, choice)])),
    };
  }
  const alike = stretches.filter(({ kind }) => kind === "alike");
  const extra = mine.rows.slice(alike.length);
  const about = extra.length && doubtAbout(both, extra);
  if (about) return overExtraHands(both, alike, extra, about);

  const theirsNext = theirs.rows[alike.length];
  const lost = theirsNext && !extra.length ? mine.inPlay : null;
  const hasOtherBids = (/** @type {Row} */ { hand }) =>
    isBid(hand) && theirs.rows.every((row) => !same(bidsOf(row.hand), bidsOf(hand)));
  const news = [
    extra.length && card.ending && "uncounted",
    lost && hasOtherBids(lost) && "outbid",
    lost?.misdeals.length && !theirsNext.misdeals.length && "no misdeal",
  ].find(Boolean);
  const number = onSheet(game, before + alike.length + 1);
  return { left: commandsFor(both, null), news: news ? words.title({ about: news, number }) : "" };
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
