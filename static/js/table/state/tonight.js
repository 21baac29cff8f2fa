// The night as this phone knows it: the games that the server told of, and those yet to be sent.
/** @import {Kept, Played} from "../../game/types.js" */
/** @typedef {Map<string, Kept>} Games */
import { isUnsent } from "../../game/kept.js";
import { played, score } from "../../scoring/scorecard.js";
import { figure } from "../../scoring/text.js";
import { asChat, resultOf, tally, title } from "../../words/tonight.js";

const WELL_AHEAD = 3; // In hands.

/** @param {Kept} kept @param {number} place @returns {Played} */
function asPlayed({ uid, key, mine }, place) {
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

/** The game before a rematch that is yet to be sent, if that was the same night.
 * @param {Games} games @param {Kept} kept */
function parentOf(games, kept) {
  const parent = games.get(kept.start?.parent ?? "");
  return parent?.night.ends === kept.night.ends ? parent : undefined;
}

/** @param {Games} games @param {Kept} kept @returns {Played[]} */
export function gamesTonight(games, kept) {
  const parent = parentOf(games, kept);
  if (parent) return gamesTonight(games, parent);
  const onPhone = [...games.values()];
  const told = kept.night.games.length ? kept.night.games : [asPlayed(kept, 0)];
  const night = told.flatMap((game) => {
    const mine = game.uid === kept.uid ? kept : onPhone.find(({ uid }) => uid === game.uid);
    if (!mine || (mine.heardAt < kept.heardAt && !isUnsent(mine))) return game;
    return mine.gone || mine.withdrawnTo ? [] : asPlayed(mine, game.place);
  });
  const rematches = onPhone.filter((each) => !each.gone && !each.withdrawnTo);
  for (const { uid, place } of night) {
    const next = rematches.filter((each) => parentOf(games, each)?.uid === uid);
    const unlisted = next.filter((each) => !night.some((game) => game.uid === each.uid));
    night.push(...unlisted.map((each) => asPlayed(each, place + 1)));
  }
  return night;
}

/** Of two games in the last place, the one being played. Of two alike, the first. @param {Played[]} night */
function latestOf(night) {
  const time = (/** @type {Played} */ game) => Date.parse(game.last_played ?? "") || 0;
  const liveliest = [...night].sort(
    (a, b) => b.place - a.place || Number(b.is_begun) - Number(a.is_begun) || time(b) - time(a),
  );
  return liveliest[0];
}

/** What the table shows of the night. @param {Games} games @param {Kept} kept */
export function tonightOf(games, kept) {
  const night = gamesTonight(games, kept);
  const own = night.find(({ uid }) => uid === kept.uid);
  const previous = night.find(({ uid }) => uid === kept.night.previous);
  if (!own) return { summary: null, other: null, latest: undefined, previous };
  return {
    summary: summaryOf(night, own),
    other: elsewhere(night, own),
    latest: latestOf(night),
    previous,
  };
}

/** For a game's end screen, unless it is all that the night has had. @param {Played[]} night @param {Played} own */
function summaryOf(night, own) {
  const results = night.filter((game) => game.is_over && !game.is_dated);
  const isAlone = own.place === 0 && results.every((game) => game === own);
  if (!own.is_over || !results.length || isAlone) return null;
  return { title: title(results), lines: tally(results), chat: asChat(results) };
}

/** The game that the night has gone on to, or else a rival, until this one is well ahead.
 * @param {Played[]} night @param {Played} own */
function elsewhere(night, own) {
  const rivals = night.filter(
    (game) => game !== own && game.place === own.place && !game.is_over && !own.is_over,
  );
  const latest = latestOf(night);
  const game = latest === own ? rivals.find(({ hands }) => own.hands < hands + WELL_AHEAD) : latest;
  if (!game) return null;
  let label = game.is_over ? "Go to tonight’s latest game" : "Go to the game in play";
  if (rivals.includes(game)) label = "Another phone started a different game";
  const totals = game.names.map((name, side) => `${name} ${figure(game.totals[side])}`);
  return { game, label, score: totals.join(", ") };
}

/** Whether a screen goes on to the night's latest game by itself. One that was showing the latest
 * does, once that has ended. A watcher also leaves a game that has lost out to another.
 * @param {Kept} kept @param {boolean} wasLatest @param {boolean} isWatching */
export function followsOn(kept, wasLatest, isWatching) {
  const card = score(kept.mine);
  return card.ending ? wasLatest && !kept.theirs : isWatching && (wasLatest || !played(card));
}
