// The shapes of what a phone holds. Only comments import this file, so no phone loads it.
/** @import {Bid, Game, Hand, Limits} from "../scoring/types.js" */
/** @import {Result} from "../words/tonight.js" */

/**
 * This phone's copy of one game. It is stored, so a later release must be able to read it.
 * @typedef {object} Copy
 * @property {string} localId The uid that the game had when this phone first stored it.
 * @property {string} uid
 * @property {string} key The secret part of the game's link.
 * @property {Game} mine The game that the screen shows.
 * @property {Sync} sync
 * @property {Link} link
 * @property {About} about
 * @property {Taps | null} draft Taps for the hand in play that are not yet in the game.
 * @property {Correction | null} correction
 * @property {History} history
 * @property {Notice | null} notice
 * @property {number} changedAt When mine last changed.
 * @property {number} usedAt
 * @property {number} [writes] How often it has been stored, which tells the newer of two.
 */

/**
 * How mine stands with the server's game. `base` is the revision that mine was made from.
 * - new: the server has yet to begin the game. A rematch names the copy of the game before it.
 * - idle: no save is on its way. One is due if mine differs from the base.
 * - saving: `sent` has had no answer, and goes again unchanged until it has one.
 * - refused: the server will not take mine until it changes.
 * - conflict: the player must choose. The base is null if the server does not know it.
 * @typedef {{state: "new", base: Revision, parent?: string, scorebook?: string}
 *   | {state: "idle", base: Revision}
 *   | {state: "saving", base: Revision, sent: Revision}
 *   | {state: "refused", base: Revision, cause: string}
 *   | {state: "conflict", base: Revision | null, theirs: Revision}} Sync
 */

/**
 * Whether the game's link opens it.
 * - withdrawing: the game is a rematch that is being taken back, and `backTo` is the game before.
 * - closed: the game was deleted, or its link was replaced.
 * - missing: the server has never heard of the link, as after a restore from a backup.
 * @typedef {{state: "open"}
 *   | {state: "withdrawing", backTo: string}
 *   | {state: "closed" | "missing", cause: string}} Link
 */

/** @typedef {{id: string, game: Game}} Revision */

/**
 * What the server last said about the game, besides the game itself.
 * @typedef {object} About
 * @property {string} tag The ETag for the next poll.
 * @property {string} title The name of the rules.
 * @property {Night} night
 * @property {boolean} isHolder Whether this browser has the game's scorebook.
 * @property {number} changedAt When the server's game last changed.
 * @property {number} heardAt
 */

/**
 * What the server sends about a game. snapshot.py makes it.
 * @typedef {object} Snapshot
 * @property {string} uid
 * @property {string} key
 * @property {string} tag
 * @property {string} revision
 * @property {string} changed
 * @property {any} game The game, as in a game file.
 * @property {string} title
 * @property {Night} night
 */

/** @typedef {{games: NightGame[], ends: string, previous: string | null}} Night */

/**
 * One game of a night. Two games that were begun side by side share a place.
 * @typedef {Result & {
 *   uid: string, key: string, place: number, hands: number, is_over: boolean, is_begun: boolean,
 *   is_dated: boolean, last_played: string | null
 * }} NightGame
 */

/**
 * A finished hand that is open on the pad. `past` holds its earlier taps, for Undo.
 * @typedef {{handId: number, taps: Taps, past: Taps[]}} Correction
 */

/**
 * @typedef {object} History
 * @property {Step[]} undo
 * @property {Step[]} redo
 * @property {number} handsInTime The hands that were finished in time, even if since undone.
 */

/**
 * What Undo or Redo would bring back.
 * @typedef {object} Step
 * @property {Change} change
 * @property {Taps | null} draft
 * @property {Game} [game] It is missing where only the draft changed.
 * @property {{base: Revision | null}} [conflict] The conflict that Keep theirs ended.
 */

/**
 * One thing that happened to a game. table/state/change-words.js has the words for each kind.
 * @typedef {object} Change
 * @property {"hand" | "bids" | "tricks" | "otherBids" | "correction" | "replacement" | "missedHand"
 *   | "deletion" | "renege" | "adjustment" | "misdeal" | "rules" | "clock" | "players" | "paper"
 *   | "stop" | "forfeit" | "lastHand" | "date" | "dealer" | "choice" | "goBack"
 *   | "bidTap" | "tricksTap" | "blindTap" | "seatTap" | "oneBidTap" | "lastBid"} kind
 * @property {number} [hand] The hand's number, as the sheet shows it.
 * @property {string} [name] Whom a tap was for.
 * @property {boolean} [isRemoval]
 */

/** @typedef {{was: string, now: string, hasMoved: boolean}} Renaming */

/**
 * What the player is told above the pad. "incoming" changes are another phone's.
 * @typedef {object} Notice
 * @property {"saved" | "undone" | "redone" | "incoming" | "message"} kind
 * @property {number} at
 * @property {Change[]} changes
 * @property {Renaming[]} [renamings]
 * @property {string} [text] A message's words.
 * @property {"ended" | "changed"} [newResult]
 */

/**
 * A place on the sheet. The last slot is for the hand in play.
 * @typedef {object} Slot
 * @property {number} id
 * @property {Hand} hand
 * @property {string | null} finishedAt
 * @property {number} misdeals How many deals were thrown in before this hand.
 */

/** @typedef {"theirs" | "mine" | "both"} Choice */

/**
 * What the pad's questions for one hand depend on.
 * @typedef {object} Pad
 * @property {string[]} seats The players' names.
 * @property {string[]} sides The sides' names.
 * @property {number[]} order The seats in bidding order.
 * @property {number} tricks
 * @property {boolean} unbid
 * @property {boolean} teamBids
 * @property {(Bid | null)[]} bids The bids that the game already holds, by seat.
 * @property {Limits[]} limits
 */

/**
 * What has been tapped for one hand.
 * @typedef {object} Taps
 * @property {(Bid | null)[]} bids By seat.
 * @property {boolean[]} team Whether each side gives one bid.
 * @property {Record<number, number>} own The nil bidders' own tricks, by seat.
 * @property {Record<number, number>} won The tricks, by side.
 * @property {boolean} [blind]
 * @property {Bid | null} [nil] A team's nil that waits for its bidder's name.
 * @property {number | null} [changing] The seat whose bid is asked out of turn, or again.
 * @property {number} [side] The side that the player has turned to, for its tricks.
 */

/**
 * The pad asks for a bid, for who bid a team's nil, for a nil bidder's own tricks, or for the
 * tricks that a side won.
 * @typedef {object} Question
 * @property {"bid" | "who" | "own" | "won"} kind
 * @property {number} seat
 * @property {number} side
 * @property {string} name
 * @property {boolean} [forTeam]
 * @property {number} low
 * @property {number} high
 */

/**
 * A tap, or word from the server. It brings the time and an unused hand id, so that nothing in
 * this folder needs a clock or chance.
 * @typedef {{type: string, at: number, freshId: number} & Record<string, any>} Event
 */

export {};
