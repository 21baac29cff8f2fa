// A dispute between two sheets: what is asked, and what is shown.
/** @import {Command, Tail, Unstamped} from "../../scoring/types.js" */
/** @import {Row, Sheet, Stretch} from "./sheets.js" */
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
import { commandsFor } from "./choices.js";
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
    theirs: sheets.sheetOf(
      sheets.tailOf(sheets.theirFacts(ledger, commands[0]), first),
      dealerSeat(game),
    ),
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
