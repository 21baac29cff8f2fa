// The night as this phone knows it: the games that the server told of, and those yet to be sent.
/** @import {Played} from "../../words/tonight.js" */
/** @import {Kept, State} from "./types.js" */
import { played } from "../../scoring/scorecard.js";
import { elsewhere, resultOf, summary } from "../../words/tonight.js";
import { isPlayable } from "./kept.js";
import { viewOf } from "./outbox.js";

/** @param {Kept} kept @param {Partial<Played> & {place: number}} told @returns {Played} */
function asKept(kept, { place, is_dated }) {
  const { card, ledger } = viewOf(kept);
  return {
    ...{ ...resultOf(card), uid: kept.uid, key: kept.key, version: ledger.version, place },
    ...{ hands: played(card), is_over: !!card.ending },
    is_dated: is_dated || !!card.game.played_on,
  };
}

/** The server's list, from the nearest game that has one, and then the games since.
 * @param {State["games"]} games @param {Kept | undefined} kept @returns {Played[] | null} */
function upTo(games, kept) {
  if (kept?.joined) return upTo(games, games[kept.joined]);
  if (!kept?.heard) return null;
  const { games: told, previous } = kept.heard.night;
  const night = told ?? (previous ? upTo(games, games[previous.uid]) : []);
  if (!night || night.some(({ uid }) => uid === kept.uid)) return night;
  return [...night, asKept(kept, { place: (night.at(-1)?.place ?? -1) + 1 })];
}

/** Empty if the games before this one are unknown, since a short tally would be wrong.
 * @param {State["games"]} games @param {Kept} kept */
export function gamesTonight(games, kept) {
  const night = (upTo(games, kept) ?? []).flatMap((told) => {
    const mine = games[told.uid];
    const isPlayedOn = told.version > (mine?.heard?.ledger.version ?? 0);
    if (mine !== kept && mine?.gone && mine.key === told.key && !isPlayedOn) return [];
    const isNewer = mine?.outbox.length || (mine?.heard?.ledger.version ?? 0) > told.version;
    return mine?.heard && isNewer ? asKept(mine, told) : told;
  });
  const isUnlisted = (/** @type {Kept} */ each) =>
    isPlayable(each) && !each.heard?.night.games && !night.some(({ uid }) => uid === each.uid);
  for (const { uid, place } of night) {
    const next = Object.values(games).filter((each) => each.parent === uid && isUnlisted(each));
    night.push(...next.map((each) => asKept(each, { place: place + 1 })));
  }
  return night;
}

/** What the table shows of the night. @param {State["games"]} games @param {Kept} kept */
export function tonightOf(games, kept) {
  const night = gamesTonight(games, kept);
  const own = night.find(({ uid }) => uid === kept.uid);
  const other = own && elsewhere(night, own, kept.heard?.night.latest?.uid);
  return { summary: own ? summary(night, own) : null, other: other ?? null };
}

/** Whether a screen goes on to the night's latest game by itself. A finished game does when that
 * is news, and a watcher also leaves a game that lost out to another.
 * @param {Kept} kept @param {boolean} isNews @param {boolean} isWatching */
export function followsOn(kept, isNews, isWatching) {
  const { card } = viewOf(kept);
  return card.ending ? isNews : isWatching && (isNews || !played(card));
}
