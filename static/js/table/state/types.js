// The shapes that the table's modules share. Only comments import this, so no phone loads it.
/** @import {Bid, Card, Cause, Command, Game, Hand, Ledger, Limits} from "../../scoring/types.js" */
/** @import {Night} from "./night.js" */

/** @typedef {{uid: string, key: string}} Pointer */

/**
 * @typedef {object} Snapshot A game, as the server last told it.
 * @property {string} uid
 * @property {string} tag
 * @property {string} id
 * @property {string | null} started
 * @property {string} [rules_line]
 * @property {string} [old_name]
 * @property {Ledger} ledger
 * @property {Night} night
 */

/** @typedef {{id: string, status: string, cause?: string, game?: Pointer}} Answer */
/** @typedef {{version: number, id?: string}} Head The latest step that a phone has heard of. */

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
 * @property {number | null} [changing] The seat whose bid is asked again.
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

/**
 * @typedef {object} Draft Taps that are no command yet.
 * @property {number} deal
 * @property {Hand} was The hand when they began.
 * @property {Taps} taps
 * @property {{taps: Taps, what: string, after?: string}[]} past Each tap, and the step it followed.
 */

/**
 * @typedef {Copy & Link & Entering & Telling} Kept One game on this phone. It is stored as one flat
 *   object, so these fields last.
 *
 * @typedef {object} Copy The game itself.
 * @property {string} uid
 * @property {string} used
 * @property {Snapshot | null} heard
 * @property {Command[]} outbox
 * @property {{id: string, cause: string, lost?: string[]} | null} [halt] A command that stays
 *   unsent until the player decides, though it would apply.
 *
 * @typedef {object} Link How the server is reached. `phaseOf` in kept.js names the states.
 * @property {string} key
 * @property {boolean} [holder] Whether this browser has the game's scorebook.
 * @property {string | null} [parent] The game whose outbox has yet to begin this one.
 * @property {string} [joined] The other phone's rematch that this turned out to be.
 * @property {string | null} [gone] Why its link opens nothing.
 *
 * @typedef {object} Entering Taps that are no command yet. `slotOf` in kept.js says which are open.
 * @property {Draft | null} [draft] For the hand in play.
 * @property {Draft | null} [fix] For a hand that is being corrected.
 *
 * @typedef {object} Telling What the journal does not say. All but `unread` end at the next tap.
 * @property {string[]} [unread] What changed with no tap here, until it has been on the screen.
 * @property {string} [note] What the latest tap did.
 * @property {Draft | null} [undone] The draft before Undo took back a tap.
 * @property {{by: "undo" | "choice", stuck: Command[]} | null} [dropped] A dispute's commands, as
 *   they were before the latest tap gave some up.
 * @property {string | null} [ahead] The latest command, if it was made during a dispute.
 */

/** @typedef {{phone: string, skew: number, games: Record<string, Kept>}} State */

/**
 * @typedef {object} View The game as heard, with this phone's commands on top.
 * @property {Ledger} ledger
 * @property {Game} game
 * @property {Card} card
 * @property {number} stuck The place in the outbox of the first command that does not apply.
 * @property {Cause | "halted" | null} cause
 */

/** @typedef {"theirs" | "mine" | "both" | "discard" | "retry" | "now" | "forget" | "restore"} Choice */

/**
 * @typedef {object} Face What one sheet has in one place: a hand, or a state with a code.
 * @property {number} [number] As the sheet counts it.
 * @property {Hand} [hand]
 * @property {string} [state]
 */

/**
 * @typedef {object} Dispute words/disputes.js has the words for its codes.
 * @property {string} about
 * @property {number} [number] The hand concerned, as the sheet counts it.
 * @property {string} [cause] The server's own words.
 * @property {{theirs: Face | null, mine: Face | null, isAsked: boolean}[]} rows
 * @property {Partial<Record<Choice, Command[]>>} choices What each puts for the stuck commands.
 */

/** @typedef {{left: Command[], news: string}} Settled A dispute that needs nobody's choice. */

/** @typedef {{type: string, uid: string, id: string, at: string} & Record<string, any>} Event */

export {};
