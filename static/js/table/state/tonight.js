// The night as this phone knows it: the games that the server has told of, and those that the phone
// has yet to send.
/** @import {Copy, NightGame} from "../../game/types.js" */
/** @typedef {Map<string, Copy>} Copies */
import { hasUnsent, parentIdOf } from "../../game/copy.js";
import { played, score } from "../../scoring/scorecard.js";
import { figure } from "../../scoring/text.js";
import { asChat, resultOf, tally, title } from "../../words/tonight.js";

/** A game stops pointing to its rival once it is this many hands ahead. */
const WELL_AHEAD = 3;

/** What the table shows of the night. @param {Copies} copies @param {Copy} copy */
export function tonightOf(copies, copy) {
  const night = gamesTonight(copies, copy);
  const own = night.find(({ uid }) => uid === copy.uid);
  const previous = night.find(({ uid }) => uid === copy.about.night.previous);
  if (!own) return { summary: null, other: null, latest: undefined, previous };
  const latest = latestOf(night);
  return { summary: summaryOf(night, own), other: otherGameOf(night, own), latest, previous };
}

/** @param {Copies} copies @param {Copy} copy @returns {NightGame[]} */
export function gamesTonight(copies, copy) {
  const parent = parentTonight(copies, copy);
  if (parent) return gamesTonight(copies, parent);
  const { games } = copy.about.night;
  const listed = games.length ? games : [asNightGame(copy, 0)];
  const night = listed.flatMap((game) => broughtUpToDate(game, copies, copy));
  // The loop reaches the games that it adds, and so their rematches too.
  for (const { uid, place } of night) {
    for (const each of copies.values()) {
      const isRematch = each.link.state === "open" && parentTonight(copies, each)?.uid === uid;
      const isListed = night.some((game) => game.uid === each.uid);
      if (isRematch && !isListed) night.push(asNightGame(each, place + 1));
    }
  }
  return night;
}

/** The game before a rematch that is yet to be sent, if both are of one night.
 * @param {Copies} copies @param {Copy} copy */
function parentTonight(copies, copy) {
  const parent = copies.get(parentIdOf(copy));
  return parent?.about.night.ends === copy.about.night.ends ? parent : undefined;
}

/** The phone's own copy of a game is used where it is newer than the server's list.
 * @param {NightGame} game @param {Copies} copies @param {Copy} shown The copy that has the list. */
function broughtUpToDate(game, copies, shown) {
  const copy = [shown, ...copies.values()].find(({ uid }) => uid === game.uid);
  if (!copy || (copy.about.heardAt < shown.about.heardAt && !hasUnsent(copy))) return game;
  return copy.link.state === "open" ? asNightGame(copy, game.place) : [];
}

/** @param {Copy} copy @param {number} place @returns {NightGame} */
function asNightGame({ uid, key, mine }, place) {
  const card = score(mine);
  return {
    ...resultOf(card),
    uid,
    key,
    place,
    hands: played(card),
    is_over: !!card.ending,
    is_begun: !!(card.ending || mine.hands.length || mine.in_play.length),
    is_dated: !!mine.played_on,
    last_played: mine.last_played,
  };
}

/** Of two games in the last place, the latest is the one that is being played.
 * @param {NightGame[]} night */
function latestOf(night) {
  const timeOf = (/** @type {NightGame} */ game) => Date.parse(game.last_played ?? "") || 0;
  const [latest] = [...night].sort(
    (a, b) => b.place - a.place || Number(b.is_begun) - Number(a.is_begun) || timeOf(b) - timeOf(a),
  );
  return latest;
}

/** Tonight's tally shows on an end screen, unless that game is all that the night has had.
 * @param {NightGame[]} night @param {NightGame} own */
function summaryOf(night, own) {
  const results = night.filter((game) => game.is_over && !game.is_dated);
  const isAlone = own.place === 0 && results.every((game) => game === own);
  if (!own.is_over || !results.length || isAlone) return null;
  return { title: title(results), lines: tally(results), chat: asChat(results) };
}

/** The game that this screen points to: the one that the night has gone on to, or else a rival that
 * another phone began in the same place. @param {NightGame[]} night @param {NightGame} own */
function otherGameOf(night, own) {
  const isRival = (/** @type {NightGame} */ game) =>
    game !== own && game.place === own.place && !game.is_over && !own.is_over;
  const latest = latestOf(night);
  const closeRival = night.find((each) => isRival(each) && own.hands < each.hands + WELL_AHEAD);
  const game = latest === own ? closeRival : latest;
  if (!game) return null;
  let label = game.is_over ? "Go to tonight’s latest game" : "Go to the game in play";
  if (isRival(game)) label = "Another phone started a different game";
  const totals = game.names.map((name, side) => `${name} ${figure(game.totals[side])}`);
  return { game, label, score: totals.join(", ") };
}

/** Whether a screen goes on to the night's latest game by itself. It does if its own game was the
 * latest and has ended. A watcher also leaves a game that has lost out to a rival.
 * @param {Copy} copy @param {boolean} wasLatest @param {boolean} isWatching */
export function shouldFollowNight(copy, wasLatest, isWatching) {
  const card = score(copy.mine);
  if (card.ending) return wasLatest && copy.sync.state !== "conflict";
  return isWatching && (wasLatest || !played(card));
}
