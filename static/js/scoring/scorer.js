/** @import {Entry, Line, Rules, Side, Standing} from "./types.js" */
import {
  bagWord,
  contract,
  hasBags,
  hasNil,
  isBlindBid,
  nils,
  nilTricks,
  trickWord,
  won,
} from "./game.js";
import { isolated, quantity, sum } from "./text.js";

const TRICK = 10;
export const TEN_BID = 10;

/** @param {Line["kind"]} kind @param {number} points @param {string} reason */
const line = (kind, points, reason) => ({ kind, points, reason });

/** @param {{lines: Line[]}} standing */
export const points = (standing) => sum(standing.lines.map((line) => line.points));

/** @param {Standing} standing @param {Line["kind"]} kind */
export const has = (standing, kind) => standing.lines.some((line) => line.kind === kind);

/** @param {Rules} rules @param {Side} side @returns {Standing} */
export function starting(rules, side) {
  let sets = side.start_sets;
  if (rules.sets_in_a_row && rules.sets_to_lose) sets = Math.min(sets, rules.sets_to_lose - 1);
  return {
    total: side.start_score,
    bags: side.start_bags,
    sets,
    all_sets: side.start_sets,
    new_bags: 0,
    lines: [],
  };
}

/** @param {Rules} rules @param {Entry} entry */
export function countedTricks(rules, entry) {
  const helping = won(entry) - (rules.failed_nil_tricks === "help" ? 0 : nilTricks(entry));
  const kept = Math.max(helping - entry.penalty_tricks, 0);
  return Math.max(kept, Math.min(kept + entry.awarded_tricks, contract(entry)));
}

/** @param {Rules} rules @param {Entry} entry @param {Standing} before @param {number} tricks @returns {Standing} */
export function scoreSide(rules, entry, before, tricks) {
  const counted = countedTricks(rules, entry);
  const lines = nilLines(rules, entry);
  let new_bags = 0;
  let bags = before.bags;
  let isSet = false;
  if (entry.bids.length) {
    const over = counted - contract(entry);
    isSet = over < 0 || isTooFarOver(rules, entry, over);
    if (isSet) lines.push(setLine(rules, entry, over));
    else if (!hasNil(entry) || contract(entry)) lines.push(madeLine(rules, entry, tricks));
    new_bags = isSet ? 0 : over;
    if (rules.failed_nil_tricks.endsWith("bags")) new_bags += nilTricks(entry);
    const unscored = rules.failed_nil_tricks === "unscored bags" ? nilTricks(entry) : 0;
    const taken = takeBags(rules, before.bags, new_bags, unscored);
    lines.push(...taken.lines);
    bags = taken.bags;
  } else {
    lines.push(line("unbid", TRICK * counted, `for ${quantity(counted, trickWord(rules))}`));
  }
  lines.push(...tableLines(entry, trickWord(rules)));

  const sets = rules.sets_in_a_row && !isSet ? 0 : before.sets + Number(isSet);
  const total = before.total + points({ lines });
  return { total, bags, sets, all_sets: before.all_sets + Number(isSet), new_bags, lines };
}

/** @param {Rules} rules @param {Entry} entry */
const isTenBid = (rules, entry) => rules.ten_bid_win !== null && contract(entry) >= TEN_BID;

/** @param {Rules} rules @param {Entry} entry @param {number} over */
function isTooFarOver(rules, entry, over) {
  const tooMany = rules.set_at_bags !== null && over >= rules.set_at_bags;
  if (!tooMany && !(rules.set_at_double && over >= contract(entry))) return false;
  return contract(entry) > 0 && !isBlindBid(entry) && !isTenBid(rules, entry);
}

/** @param {Rules} rules @param {Entry} entry @param {number} tricks */
function madeLine(rules, entry, tricks) {
  const bid = contract(entry);
  let made = line("made", TRICK * bid, "made");
  if (rules.ten_bid_win !== null && bid >= TEN_BID) {
    const bonus = rules.ten_bid_win + (rules.ten_bid_grows ? TRICK * (bid - TEN_BID) : 0);
    if (bonus > made.points) made = line("made", bonus, "ten bid");
  }
  if (rules.boston_bid_win !== null && bid === tricks && rules.boston_bid_win > made.points) {
    made = line("made", rules.boston_bid_win, "Boston");
  }
  return isBlindBid(entry) ? line("made", 2 * made.points, `${made.reason} blind`) : made;
}

/** @param {Rules} rules @param {Entry} entry @param {number} over */
function setLine(rules, entry, over) {
  let cost = TRICK * contract(entry);
  let reason = over < 0 ? "set" : `set, ${over} over`;
  if (isTenBid(rules, entry) && rules.ten_bid_loss !== null) {
    cost = rules.ten_bid_loss;
    reason = "set on a ten bid";
  } else if (rules.set_cost === "none") {
    cost = 0;
  } else if (rules.set_cost === "short" && over < 0) {
    cost = TRICK * -over;
    reason = `set, ${-over} short`;
  }
  if (isBlindBid(entry) && rules.blind_loss_doubled)
    return line("set", -2 * cost, `blind ${reason}`);
  return line("set", -cost, reason);
}

/** @param {Rules} rules @param {Entry} entry */
function nilLines(rules, entry) {
  if (rules.double_nil_win !== null && entry.bids.join() === "nil,nil") {
    if (won(entry)) return [line("nil", -rules.double_nil_loss, "failed double nil")];
    return [line("nil", rules.double_nil_win, "double nil")];
  }
  return nils(entry).map(({ bid, tricks }) => {
    const win = bid === "nil" ? rules.nil_win : rules.blind_nil_win;
    const loss = bid === "nil" ? rules.nil_loss : rules.blind_nil_loss;
    return tricks ? line("nil", -loss, `failed ${bid}`) : line("nil", win ?? 0, `${bid}`);
  });
}

/** @param {Rules} rules @param {number} held @param {number} added @param {number} unscored */
function takeBags(rules, held, added, unscored) {
  const bag = bagWord(rules);
  const limit = rules.bag_limit;
  const lines = [];
  const scored = rules.bag_points ? added - unscored : added;
  if (scored && hasBags(rules))
    lines.push(line("bags", scored * rules.bag_points, quantity(scored, bag)));
  if (added > scored && limit) lines.push(line("bags", 0, quantity(unscored, `unscored ${bag}`)));
  let bags = held + added;
  if (limit && bags >= limit) {
    const penalties = rules.bags_carry ? Math.floor(bags / limit) : 1;
    bags = rules.bags_carry ? bags % limit : 0;
    const reason = penalties === 1 ? `${bag} penalty` : `for ${penalties} ${bag} penalties`;
    lines.push(line("bag_penalty", -penalties * rules.bag_penalty, reason));
  }
  return { lines, bags };
}

/** @param {Entry} entry */
export function tableLines(entry, trick = "trick") {
  const lines = [];
  if (entry.penalty_tricks) {
    const allOfThem = entry.tricks.length && entry.penalty_tricks >= won(entry);
    const cost = allOfThem ? `every ${trick}` : quantity(entry.penalty_tricks, trick);
    lines.push(line("renege", 0, `renege costs ${cost}`));
  }
  if (entry.awarded_tricks) {
    const isAll = entry.bids.length && entry.awarded_tricks >= contract(entry);
    const given = isAll ? "their bid" : quantity(entry.awarded_tricks, trick);
    lines.push(line("award", 0, `awarded ${given}`));
  }
  if (entry.adjust || entry.note) {
    const note = entry.note && `: ${isolated(entry.note)}`;
    lines.push(line("adjustment", entry.adjust, `agreed${note}`));
  }
  return lines;
}
