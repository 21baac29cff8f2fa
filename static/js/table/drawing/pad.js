// Draws the pad: the bids so far, the question, and the keys.
/** @import {Card} from "../../scoring/types.js" */
/** @import {Kept, Question} from "../state/types.js" */
/** @typedef {ReturnType<typeof turnOf>} Turn */
import { $, all, list, set } from "../../lib/dom.js";
import { endingAfter } from "../../scoring/endings.js";
import { isNil, tricksBid, won } from "../../scoring/game.js";
import { now, scoreHand } from "../../scoring/scorecard.js";
import { has } from "../../scoring/scorer.js";
import { capital, figure, sum } from "../../scoring/text.js";
import { shortNames, tally } from "../../words/sheet.js";
import { viewOf } from "../state/outbox.js";
import * as ask from "../state/questions.js";
import { turnOf } from "../state/taps.js";

/** Returns the question, for screen readers. @param {Kept} kept */
export function drawPad(kept) {
  const [{ card }, turn] = [viewOf(kept), turnOf(kept)];
  const { pad, taps, asked } = turn;
  if (!asked) return "";
  const sides = tally(card).map((side) => side.short);
  const seats = shortNames(pad.seats, pad.seats.length > 4 ? 5 : 8);
  const word = card.game.rules.trick_word;
  drawSeats(turn, asked, seats, sides, !kept.fix);

  const [question, hint] = {
    bid: [`${asked.name} ${asked.forTeam ? "bid" : "bids"}`, bidsSoFar(card, turn)],
    who: [`Whose ${taps.nil}?`, asked.name],
    own: [`${capital(word)} for ${asked.name}`, `Bid ${taps.bids[asked.seat]}: their own only`],
    won: [`${capital(word)} for ${asked.name}`, ""],
  }[asked.kind];
  set($("#ask"), null, { class: `s${asked.side}${asked.kind === "won" ? " unseen" : ""}` });
  set($("#question"), question);
  set($("#hint"), hint);
  const limit = pad.limits[asked.side];
  const mayGoBlind = asked.kind === "bid" && (limit.blind_nil || limit.blind_low || taps.blind);
  set($("[data-key=blind]"), null, { hidden: !mayGoBlind, "aria-pressed": `${!!taps.blind}` });

  const contracts = asked.kind === "won" ? sides : [];
  const faces = contracts.map((name, side) => {
    const bids = ask
      .seatsOf(pad, side)
      .map((seat) => taps.bids[seat])
      .filter((bid) => bid !== ask.TEAM);
    const bid = pad.unbid ? "no bid" : `bid ${sum(bids.map((each) => tricksBid(each ?? 0)))}`;
    const isAsked = side === asked.side;
    const more = isAsked && asked.low ? `, with the nil’s ${asked.low}` : "";
    const isNilOnly = bids.every((each) => isNil(each ?? 0));
    const said = side in taps.won ? `took ${taps.won[side]}` : isNilOnly ? "nil" : bid + more;
    return { name: isAsked && sides.length < 3 ? `${name} took…` : name, said, isAsked, isNilOnly };
  });
  list($("#sides"), "chip", faces, (chip, { name, said, isAsked, isNilOnly }, side) => {
    set(chip, null, {
      class: `s${side}`,
      "data-side": side,
      "aria-pressed": `${isAsked}`,
      disabled: isNilOnly,
    });
    set($("span", chip), name);
    set($("b", chip), said);
  });
  const partners = asked.kind === "who" ? ask.seatsOf(pad, asked.side) : [];
  list(
    $("#who"),
    "button",
    partners.map((seat) => [seat, pad.seats[seat]]),
    (button, [seat, name]) => set(button, `${name}`, { "data-who": seat }),
  );
  drawKeys(card, turn, asked, !!kept.fix);
  return `${question}. ${hint}`;
}

/** @param {Turn} turn @param {Question} asked @param {string[]} seats @param {string[]} sides @param {boolean} isInPlay */
function drawSeats({ pad, taps }, asked, seats, sides, isInPlay) {
  const dealer = pad.order[pad.order.length - 1];
  const chips = seats.flatMap((name, seat) => {
    const side = ask.sideOf(pad, seat);
    const mine = taps.team[side] ? ask.seatsOf(pad, side) : [seat];
    if (seat !== mine[0]) return [];
    const bids = mine.flatMap((each) => taps.bids[each] ?? []).filter((bid) => bid !== ask.TEAM);
    const isAsked = (asked.kind === "bid" || asked.kind === "who") && mine.includes(asked.seat);
    const deals =
      isInPlay && mine.includes(dealer) && (mine[1] ? `${seats[dealer]} deals` : "deals");
    const bid =
      taps.bids[seat] === ask.TEAM ? "–" : bids.map((each) => capital(`${each}`)).join("+");
    return { seat, side, isAsked, bid, deals, name: taps.team[side] ? sides[side] : name };
  });
  list($("#bids"), "chip", chips, (chip, { seat, side, isAsked, bid, deals, name }) => {
    set(chip, null, {
      class: `s${side}`,
      "data-seat": seat,
      "aria-current": isAsked,
      disabled: !bid,
    });
    set($("span", chip), name);
    set($("b", chip), bid || (isAsked ? "?" : deals || "·"), { class: !bid && !isAsked && "help" });
  });
}

/** @param {Card} card @param {Turn} turn */
function bidsSoFar({ game }, { pad, taps }) {
  const given = taps.bids.flatMap((bid) => (bid === null || bid === ask.TEAM ? [] : bid));
  const bid = sum(given.map(tricksBid));
  if (!given.length) return `${pad.seats[pad.order[pad.order.length - 1]]} deals`;
  return bid > pad.tricks
    ? `${bid} bid: someone will be set`
    : `${bid} of ${pad.tricks} ${game.rules.trick_word} bid`;
}

/** What one count of tricks would do to the side that is asked.
 * @param {Card} card @param {Turn} turn @param {Question} asked @param {number} key */
function stakeOf(card, { pad, taps, was, number }, asked, key) {
  let after = ask.answer(pad, taps, asked, key);
  const isLast = !ask.question(pad, after);
  for (let next = ask.question(pad, after); next; next = ask.question(pad, after)) {
    after = ask.answer(pad, after, next, next.low);
  }
  const hand = ask.tappedHand(pad, after, was);
  const row = scoreHand(card.game, hand, card.rows[number - 1] ?? now(card));
  const penalty = row[asked.side].lines.find((line) => line.kind === "bag_penalty");
  const wins = isLast && endingAfter(card.game, number, hand, row)?.winner === asked.side;
  return { isSet: has(row[asked.side], "set"), wins, penalty: penalty?.points ?? 0 };
}

/** A key has a word only where something begins to happen.
 * @param {Card} card @param {Turn} turn @param {Question} asked @param {boolean} isFix */
function drawKeys(card, turn, asked, isFix) {
  const { pad, taps, was } = turn;
  const { rules } = card.game;
  const isCount = asked.kind === "won" || asked.kind === "own";
  const stakes = Array.from({ length: pad.tricks + 1 }, (_, key) =>
    asked.kind === "won" && key >= asked.low && key <= asked.high
      ? stakeOf(card, turn, asked, key)
      : null,
  );
  const contract = stakes.findIndex((stake) => stake && !stake.isSet);
  for (const button of all("#keys [data-key]")) {
    const key = button.dataset.key === "nil" ? "nil" : +button.dataset.key;
    const value = ask.meaning(pad, taps, asked, key);
    const [stake, before] = [stakes[+key], stakes[+key - 1]];
    let word = "";
    if (value === null) word = "";
    else if (asked.kind === "own") word = key ? "" : "made";
    else if (asked.kind === "bid") {
      const isTen = +key + (taps.blind ? 0 : (ask.partnersBid(pad, taps, asked) ?? 99)) === 10;
      const ten = (rules.ten_bid_win ?? 0) * (taps.blind ? 2 : 1);
      word = key === 0 && isNil(value) ? "nil" : isTen && ten > 100 ? `${ten}` : "";
    } else if (isFix && key === won(was[asked.side])) word = "was";
    else if (stake?.wins && !before?.wins) word = "wins";
    else if (stake?.penalty && stake.penalty !== before?.penalty) word = figure(stake.penalty);
    else if (key === contract && (stakes[contract - 1] || asked.low) && !pad.unbid) word = "bid";
    set(button, null, {
      disabled: value === null,
      hidden: +key > Math.max(pad.tricks, 13),
      class:
        key === "nil" && isCount
          ? "gap"
          : stake?.isSet
            ? "set"
            : key === contract && word && "mark",
      "aria-description": stake?.isSet && "set",
    });
    set($("small", button), word, { class: word[0] === "−" && "lost" });
  }
}
