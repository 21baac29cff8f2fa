// Two sheets from where they part: reading each, lining them up, and making one of them.
/** @import {Command, Edit, Facts, Game, Hand, Ledger, Tail} from "../../scoring/types.js" */
/**
 * @typedef {{deal: number | null, hand: Hand, misdeals: number[]}} Row With the misdeals before it.
 *   One of mine has no deal until it takes the place of one of theirs.
 * @typedef {{rows: Row[], inPlay: Row, dealer: number}} Sheet
 * @typedef {{kind: "alike" | "differs" | "follows", theirs: Row[], mine: Row[]}} Stretch
 */
import {
  dealFacts,
  dealsWith,
  gameOf,
  handAt,
  patched,
  same,
  tailFacts,
  withoutDeals,
} from "../../scoring/facts.js";
import { dealerSeat, seatsClockwise } from "../../scoring/game.js";
import { unheardBy } from "../../scoring/ledger.js";

export const isPlayed = (/** @type {Hand} */ hand) => !!hand[0]?.tricks.length;
export const isBid = (/** @type {Hand} */ hand) => !!hand[0]?.bids.length;
export const bidsOf = (/** @type {Hand} */ hand) => hand.map((entry) => entry.bids);
export const cardsOf = (/** @type {Hand} */ hand) => hand.map(({ bids, tricks }) => [bids, tricks]);
export const isAlike = (/** @type {Hand} */ a, /** @type {Hand} */ b) =>
  same(cardsOf(a), cardsOf(b));

/** @param {Command} command */
export const isNewHand = (command) =>
  command.type === "edit" && !isPlayed(command.was) && isPlayed(command.now);

/** What a misdeal leaves: only the agreed points. @param {Hand} hand @returns {Hand} */
const thrownIn = (hand) => hand.map((entry) => ({ ...entry, bids: [], penalty_tricks: 0 }));

/** @param {Game} game @param {number} dealer @param {number} deals */
export function dealerAfter(game, dealer, deals) {
  const seats = seatsClockwise(game);
  return /** @type {number} */ (seats.at((seats.indexOf(dealer) + deals) % seats.length));
}

/** @param {Facts} facts @param {number} first @returns {Tail} */
export function tailOf(facts, first) {
  const from = (/** @type {string} */ part) => dealsWith(facts, part).filter((d) => d >= first);
  const deals = [...from("tricks"), facts.deal];
  const { dealer = null, last_hand = null, stopped = null } = facts;
  const hands = deals.map((deal) => handAt(facts, deal));
  return { deals, hands, misdeals: from("misdeal"), dealer, last_hand, stopped };
}

/** @param {Tail} tail @param {number} dealer @returns {Sheet} */
export function sheetOf({ deals, hands, misdeals }, dealer) {
  const rows = deals.map((deal, i) => ({
    deal,
    hand: hands[i],
    misdeals: misdeals.filter((each) => each < deal && each > (deals[i - 1] ?? 0)),
  }));
  return { rows: rows.slice(0, -1), inPlay: rows[rows.length - 1], dealer };
}

/** Who was to deal `first` on this phone: the journal is wound back to that deal.
 * @param {Ledger} ledger @param {Command} command @param {number} first */
function dealerOf(ledger, command, first) {
  const [game, unheard] = [gameOf(ledger.facts), unheardBy(ledger, command)];
  const place = (/** @type {Facts} */ facts) =>
    seatsClockwise(game).indexOf(facts.dealer ?? dealerSeat(gameOf(facts)));
  let [facts, turns, hands] = [ledger.facts, 0, 0];
  for (const step of [...ledger.steps].reverse()) {
    const was = Object.entries(step.patch ?? {}).map(([name, [old]]) => [name, old]);
    const before = patched(facts, Object.fromEntries(was));
    const isLater = Math.max(before.deal, facts.deal) > first;
    if (isLater || (before.deal === facts.deal && unheard.includes(step))) {
      turns += place(facts) - place(before);
    }
    facts = before;
    hands = tailOf(facts, first).deals.length - 1; // Those that the journal no longer reaches.
    if (facts.deal <= first && step.version <= command.seen) break;
  }
  return dealerAfter(game, dealerSeat(game), -turns - hands);
}

/** Hands that this phone had before `first`, and that another's choice has moved past it.
 * @param {Ledger} ledger @param {Command} command @param {number} first @returns {Row[]} */
function movedPast(ledger, command, first) {
  const later = tailOf(ledger.facts, first).hands;
  return unheardBy(ledger, command).flatMap(({ patch }) => {
    const was = Object.fromEntries(Object.entries(patch ?? {}).map(([name, [old]]) => [name, old]));
    return dealsWith(patched(was, {}), "tricks").flatMap((deal) => {
      const hand = handAt({ sides: ledger.facts.sides, ...was }, deal);
      const moved = deal < first && later.find((each) => isAlike(each, hand));
      return moved && !ledger.facts[`${deal}.tricks`] ? { deal, hand: moved, misdeals: [] } : [];
    });
  });
}

/** The game without any ruling that I made on my hand in play, and that went ahead of my stuck
 * command onto the hand that they had played in that deal. @param {Ledger} ledger @param {Command} command */
export function theirFacts({ facts, steps }, command) {
  if (command.type !== "edit") return facts;
  const [mine, tricks] = [dealFacts(command.deal, command.was), `${command.deal}.tricks`];
  const played = steps.findLastIndex(({ patch }) => patch?.[tricks] && !patch[tricks][0]);
  const since = steps.slice(played + 1).filter(({ by }) => played >= 0 && by === command.by);
  const rulings = since
    .flatMap(({ patch }) => Object.entries(patch ?? {}))
    .filter(([name]) => /renege|agreed/.test(name) && mine[name] && same(mine[name], facts[name]));
  return patched(facts, Object.fromEntries(rulings.reverse().map(([name, [old]]) => [name, old])));
}

/** Whether a command is part of the sheet from `first` on. @param {Command} command @param {number} first */
export const isOnSheet = (command, first) =>
  command.type === "settle" ||
  (command.type === "amend" && "dealer" in command.now) ||
  ((command.type === "edit" || command.type === "misdeal") && command.deal >= first);

/** This phone's sheet from `first` on, whatever the game now holds there.
 * @param {Ledger} ledger @param {Command[]} commands @param {number} first @returns {Sheet} */
export function mySheet(ledger, commands, first) {
  const game = gameOf(ledger.facts);
  /** @type {Facts} */
  let facts = { sides: game.sides, deal: first, dealer: dealerOf(ledger, commands[0], first) };
  const put = (/** @type {number} */ deal, /** @type {Hand} */ hand) => {
    facts = { ...withoutDeals(facts, deal, deal), ...dealFacts(deal, hand) };
  };
  for (const command of commands) {
    const passed = dealerAfter(game, facts.dealer, 1);
    if (command.type === "settle") {
      facts = { ...withoutDeals(facts, command.first), ...tailFacts(command.now) };
    } else if (command.type === "misdeal") {
      put(command.deal + 1, thrownIn(handAt(facts, command.deal)));
      put(command.deal, []);
      Object.assign(facts, { deal: command.deal + 1, [`${command.deal}.misdeal`]: true });
      if (command.pass_deal) facts.dealer = passed;
    } else if (command.type === "amend") {
      facts.dealer = command.now.dealer;
    } else if (command.type === "edit") {
      put(command.deal, command.now);
      facts.deal = Math.max(facts.deal, command.deal + +isPlayed(command.now));
      if (isNewHand(command)) facts.dealer = passed;
    }
  }
  if (ledger.facts[`${facts.deal}.misdeal`]) put(facts.deal, thrownIn(handAt(facts, facts.deal)));
  const { rows, inPlay, dealer } = sheetOf(tailOf(facts, first), facts.dealer ?? dealerSeat(game));
  const unplaced = (/** @type {Row} */ row) => ({ ...row, deal: null });
  const all = [...movedPast(ledger, commands[0], first), ...rows];
  return { rows: all.map(unplaced), inPlay: unplaced(inPlay), dealer };
}

/**
 * As many alike hands as can be are lined up, each as early as it can be. Past the last of them,
 * the sheets differ as far as the shorter goes, and the rest follows on one sheet only.
 * @param {Row[]} theirs @param {Row[]} mine @returns {Stretch[]}
 */
export function lineUp(theirs, mine) {
  const alike = theirs.map((a) => mine.map((b) => isAlike(a.hand, b.hand)));
  // most[t][m]: how many can be lined up from those two places on.
  const most = [...theirs, null].map(() => Array(mine.length + 1).fill(0));
  for (let t = theirs.length - 1; t >= 0; t -= 1) {
    for (let m = mine.length - 1; m >= 0; m -= 1) {
      most[t][m] = alike[t][m] ? most[t + 1][m + 1] + 1 : Math.max(most[t + 1][m], most[t][m + 1]);
    }
  }
  const pairs = alike.flatMap((row, t) => row.flatMap((is, m) => (is ? [[t, m]] : [])));
  pairs.sort((a, b) => a[0] + a[1] - b[0] - b[1]);

  /** @type {Stretch[]} */
  const stretches = [];
  let [t, m] = [0, 0];
  /** @param {Stretch["kind"]} kind @param {number} toT @param {number} toM */
  function upTo(kind, toT, toM) {
    if (toT > t || toM > m) {
      stretches.push({ kind, theirs: theirs.slice(t, toT), mine: mine.slice(m, toM) });
    }
    [t, m] = [toT, toM];
  }
  for (const [a, b] of pairs) {
    if (a < t || b < m || most[a][b] < most[t][m]) continue;
    upTo("differs", a, b);
    upTo("alike", a + 1, b + 1);
  }
  const shorter = Math.min(theirs.length - t, mine.length - m);
  upTo("differs", t + shorter, m + shorter);
  upTo("follows", theirs.length, mine.length);
  return stretches;
}

/** @typedef {Row & {clash?: Pick<Edit, "was" | "now">}} Merged Where both have a value, theirs stands. */

/** One hand as both sheets have it. The one that has its tricks says what was bid.
 * @param {Row} theirs @param {Row} mine @returns {Merged} */
function merged(theirs, mine) {
  const isRedealt = !isPlayed(theirs.hand) && mine.misdeals.length > theirs.misdeals.length;
  const [t, m] = [isRedealt ? thrownIn(theirs.hand) : theirs.hand, mine.hand].map((hand, i) => {
    const isBehind = !isPlayed(hand) && isPlayed([mine, theirs][i].hand);
    return patched(dealFacts(0, hand), isBehind ? { "0.bids": null } : {});
  });
  const hand = (/** @type {Facts} */ facts) => handAt({ sides: theirs.hand, ...facts }, 0);
  const [both, now] = [
    { ...m, ...t },
    { ...t, ...m },
  ];
  const agreed = Object.entries(both).filter(([name, value]) => same(value, now[name]));
  const clash = { was: hand(Object.fromEntries(agreed)), now: hand(now) };
  const row = { ...(isRedealt ? mine : theirs), hand: hand(both) };
  return same(row.hand, clash.now) ? row : { ...row, clash };
}

/** The end of both sheets: the hands that follow on one, and the other's hand in play among them.
 * @param {Sheet} theirs @param {Sheet} mine @param {Stretch} [follows] @returns {Merged[]} */
export function ends(theirs, mine, follows) {
  const isMine = !!follows?.mine.length;
  const rows = isMine
    ? [...follows.mine, mine.inPlay]
    : [...(follows?.theirs ?? []), theirs.inPlay];
  const behind = isMine ? theirs.inPlay : mine.inPlay;
  const found = rows.findIndex(({ hand }) => same(bidsOf(hand), bidsOf(behind.hand)));
  const place = isBid(behind.hand) ? Math.max(found, 0) : 0;
  return rows.map((row, i) => {
    if (i !== place) return row;
    return isMine ? merged(behind, row) : merged(row, behind);
  });
}

/** A stretch as it stands while nobody chooses. @param {Stretch} stretch @returns {Merged[]} */
export const standing = ({ kind, theirs, mine }) =>
  kind === "alike" ? [merged(theirs[0], mine[0])] : theirs;

/** Rows keep their deals until one has moved. From there all are new, so that no late command lands
 * on the wrong hand. @param {Row[]} rows The hand in play is the last. @param {Tail} was */
export function numbered(rows, was) {
  let [next, hasMoved] = [was.deals[was.deals.length - 1] + 1, false];
  const dealt = rows.map((row, i) => {
    hasMoved ||= row.deal !== was.deals[i];
    return hasMoved ? { misdeals: row.misdeals.map(() => next++), deal: next++ } : row;
  });
  return {
    deals: dealt.map((row) => /** @type {number} */ (row.deal)),
    hands: rows.map((row) => row.hand),
    misdeals: dealt.flatMap((row) => row.misdeals),
  };
}
