// The shapes that a phone keeps. Only comments import this, so no phone loads it.
/** @import {Bid, Game, Hand, Limits} from "../scoring/types.js" */
/** @import {Result} from "../words/tonight.js" */

/**
 * @typedef {object} Kept One game on this phone. It is stored, so its fields last.
 * @property {string} name What it is stored under.
 * @property {string} uid What the server calls it.
 * @property {string} key
 * @property {Game} mine What the screen shows.
 * @property {Revision | null} base What mine was made from. Null if the server does not know that.
 * @property {Revision | null} sent A save that has had no answer.
 * @property {Revision | null} theirs The server's game, while it and mine make a question.
 * @property {{parent?: string, scorebook?: string} | null} start Until the server has begun it.
 * @property {string} withdrawnTo For a rematch that is being taken back, the game to tell.
 * @property {string} gone Why its link opens nothing.
 * @property {string} refusal Why the server will not take mine.
 * @property {Taps | null} draft Taps for the hand in play that are not yet in the game.
 * @property {{deal: number, taps: Taps, past: Taps[]} | null} fix A hand that is being corrected.
 * @property {Step[]} undo
 * @property {Step[]} redo
 * @property {Notice | null} notice
 * @property {number | null} [winner] When it was last seen finished.
 * @property {string} tag
 * @property {string} title
 * @property {Night} night
 * @property {boolean} isHolder Whether this browser has the game's scorebook.
 * @property {number} heardAt
 * @property {number} usedAt
 */

/** @typedef {{id: string, game: Game}} Revision */

/**
 * @typedef {object} Step What Undo or Redo would bring back.
 * @property {string} label
 * @property {Taps | null} draft
 * @property {Game} [game] Missing where only the draft changed.
 * @property {{base: Revision | null}} [question] What was asked about, before Keep theirs.
 */

/** @typedef {{text: string, at: number, news: string[]}} Notice `news` names what came in. */

/**
 * @typedef {object} Heard What the server says of a game.
 * @property {string} uid
 * @property {string} key
 * @property {string} tag
 * @property {string} revision
 * @property {any} game As in a game file.
 * @property {string} title
 * @property {Night} night
 */

/** @typedef {{games: Played[], ends: string, previous: string | null}} Night */

/**
 * @typedef {Result & {
 *   uid: string, key: string, place: number, hands: number, is_over: boolean, is_begun: boolean,
 *   is_dated: boolean, last_played: string | null
 * }} Played A game of a night. Two that were begun side by side share a place.
 */

/**
 * @typedef {object} Deal A hand, with what the game holds beside it.
 * @property {number} id
 * @property {Hand} hand
 * @property {string | null} at
 * @property {number} misdeals
 * @property {boolean} isLast
 */

/** @typedef {"theirs" | "mine" | "both"} Choice */

/**
 * @typedef {object} Pad What the questions for one hand depend on.
 * @property {string[]} seats
 * @property {string[]} sides
 * @property {number[]} order
 * @property {number} tricks
 * @property {boolean} unbid
 * @property {boolean} teamBids
 * @property {(Bid | null)[]} bids Those recorded, by seat.
 * @property {Limits[]} limits
 */

/**
 * @typedef {object} Taps What has been tapped for one hand.
 * @property {(Bid | null)[]} bids By seat.
 * @property {boolean[]} team Whether each side gives one bid.
 * @property {Record<number, number>} own Nil bidders' tricks, by seat.
 * @property {Record<number, number>} won Tricks, by side.
 * @property {boolean} [blind]
 * @property {Bid | null} [nil] A team's nil that waits for its bidder's name.
 * @property {number | null} [changing] The seat whose bid is asked out of turn, or again.
 * @property {number} [side] The side that was turned to, for its tricks.
 */

/**
 * @typedef {object} Question
 * @property {"bid" | "who" | "own" | "won"} kind
 * @property {number} seat
 * @property {number} side
 * @property {string} name
 * @property {boolean} [forTeam]
 * @property {number} low
 * @property {number} high
 */

/** @typedef {{type: string, at: number, fresh: number} & Record<string, any>} Event `fresh` is an unused id. */

export {};
