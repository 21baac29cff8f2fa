// The shapes that the table's modules share. Only comments import this, so no phone loads it.
/** @import {Bid, Card, Game, Hand, Limits} from "../../scoring/types.js" */

/** @typedef {Record<string, any>} Facts */
/** @typedef {Record<string, any[]>} Patch */
/** @typedef {"leader" | "draw" | null} Stopped */

/**
 * @typedef {{type: "edit", deal: number, was: Hand, now: Hand, after_the_end?: boolean}} Edit
 * @typedef {{type: "misdeal", deal: number, pass_deal: boolean}} Misdeal
 * @typedef {{type: "stop", deal: number, was: Stopped, now: Stopped}} Stop
 * @typedef {{type: "amend", was: Facts, now: Facts}} Amend
 * @typedef {{type: "undo", of: string}} Undo
 * @typedef {{type: "withdraw", of: string}} Withdraw
 * @typedef {{type: "start", key: string, game: Facts}} Start
 * @typedef {Edit | Misdeal | Stop | Amend | Undo | Withdraw | Start} Unsigned
 * @typedef {{id: string, by: string, seen: number, at: string}} Signature
 * @typedef {Unsigned & Signature} Command As spades_score/scoring/commands.py has them.
 */

/**
 * @typedef {object} Step
 * @property {string} id
 * @property {number} version
 * @property {string} by
 * @property {string} kind
 * @property {string} label
 * @property {string | null} of
 * @property {Patch | null} patch
 */

/** @typedef {{facts: Facts, steps: Step[], version: number}} Ledger */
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
 * @property {{wins: number[], names: string[], ends: string, previous: Pointer | null, latest: Pointer | null}} night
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
 * @typedef {object} Kept One game on this phone. It is stored, so these fields last.
 * @property {string} uid
 * @property {string} key
 * @property {Snapshot | null} heard
 * @property {Command[]} outbox
 * @property {string} used
 * @property {boolean} [holder] Whether this browser has the game's scorebook.
 * @property {string | null} [parent] The game whose outbox has yet to begin this one.
 * @property {string} [joined] The other phone's rematch that this turned out to be.
 * @property {string | null} [gone] Why its link opens nothing.
 * @property {{id: string, cause: string, lost?: string[]} | null} [halt] A command that needs a decision.
 * @property {Draft | null} [draft] For the hand in play.
 * @property {Draft | null} [fix] For a hand that is being corrected.
 * @property {Draft | null} [undone] The draft before Undo took back a tap.
 * @property {string} [note] What happened that the journal does not say.
 */

/** @typedef {{phone: string, skew: number, games: Record<string, Kept>}} State */

/**
 * @typedef {object} View The game as heard, with this phone's commands on top.
 * @property {Ledger} ledger
 * @property {Game} game
 * @property {Card} card
 * @property {number} stuck The place in the outbox of the first command that does not apply.
 * @property {string} cause
 */

/**
 * @typedef {object} Dispute
 * @property {string} title
 * @property {Record<string, Command[]>} choices Each button, and what is then left of the outbox.
 * @property {Hand | string} [theirs]
 * @property {Hand | string} [mine]
 * @property {boolean} [waits] It settles itself, so the pad stays.
 */

/**
 * @typedef {View & {facts: Facts, rest: Command[], sign: (...made: Unsigned[]) => Command[]}} Stuck
 *   The game, and the commands behind the one that does not apply.
 * @typedef {Stuck & Record<"deal" | "number", number> & Record<"was" | "now" | "held" | "blank" | "mine", Hand>} Clash
 *   One deal: as this phone saw it and left it, as the game holds it, and as "Use mine" would.
 */

/** @typedef {{type: string, uid: string, id: string, at: string} & Record<string, any>} Event */

export {};
