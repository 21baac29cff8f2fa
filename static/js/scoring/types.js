// The shapes that the twins share. Only comments import this file, so no phone loads it.
// A game is its game file with every key present; the rest are Python's values, key for key.

/**
 * @typedef {object} Rules
 * @property {string} preset
 * @property {string} name
 * @property {string} notes
 * @property {number | null} win_score
 * @property {number | null} lose_score
 * @property {number | null} hand_limit
 * @property {number | null} minutes
 * @property {"player" | "team"} bidding
 * @property {number} min_team_bid
 * @property {number | null} max_team_bid
 * @property {boolean} zero_bid
 * @property {boolean} first_hand_unbid
 * @property {number | null} first_hand_min
 * @property {number | null} tricks_per_hand
 * @property {"tricks" | "books"} trick_word
 * @property {number} bag_points
 * @property {number | null} bag_limit
 * @property {number} bag_penalty
 * @property {boolean} bags_carry
 * @property {"bid" | "short" | "none"} set_cost
 * @property {number | null} set_at_bags
 * @property {boolean} set_at_double
 * @property {number | null} sets_to_lose
 * @property {boolean} sets_in_a_row
 * @property {number | null} sets_in_all
 * @property {number | null} nil_win
 * @property {number} nil_loss
 * @property {boolean} nil_required
 * @property {number | null} double_nil_win
 * @property {number} double_nil_loss
 * @property {number | null} blind_nil_win
 * @property {number} blind_nil_loss
 * @property {"bags" | "unscored bags" | "help" | "ignored"} failed_nil_tricks
 * @property {number | null} blind_min_bid
 * @property {boolean} blind_loss_doubled
 * @property {number} blind_deficit
 * @property {number | null} ten_bid_win
 * @property {boolean} ten_bid_grows
 * @property {number | null} ten_bid_loss
 * @property {number | null} boston_bid_win
 * @property {"never" | "always" | "ten_bid" | "bid"} boston_wins
 */

/**
 * @typedef {object} Side
 * @property {string[]} players
 * @property {string} name
 * @property {number} start_score
 * @property {number} start_bags
 * @property {number} start_sets
 */

/** @typedef {number | string} Bid A number, a nil, or a blind bid such as "blind 7". */

/**
 * @typedef {object} Entry One side's part in one hand.
 * @property {Bid[]} bids
 * @property {number[]} tricks
 * @property {number} penalty_tricks
 * @property {number} awarded_tricks
 * @property {number} adjust
 * @property {string} note
 */

/** @typedef {Entry[]} Hand */

/**
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {Side[]} sides
 * @property {Hand[]} hands
 * @property {Hand} in_play Empty, or an entry for every side.
 * @property {number | null} dealer
 * @property {"leader" | "draw" | null} stopped
 * @property {number | null} forfeit A game that has one is stopped too.
 * @property {string} id
 * @property {string | null} started
 * @property {string | null} last_played
 * @property {number} start_hands
 * @property {number | null} last_hand
 * @property {string | null} ends_at
 * @property {number[]} deals Each hand's id, then that of the hand in play.
 * @property {number[]} misdeals Each is the id of the hand that it came before.
 * @property {(string | null)[]} times
 * @property {string | null} played_on
 * @property {number[] | null} clockwise
 */

/**
 * @typedef {object} Line Points, and the reason for them.
 * @property {"renege" | "award" | "unbid" | "made" | "set" | "nil" | "bags" | "bag_penalty" | "adjustment"} kind
 * @property {number} points
 * @property {string} reason
 */

/**
 * @typedef {object} Standing Where a side stands after a hand.
 * @property {number} total
 * @property {number} bags
 * @property {number} sets
 * @property {number} all_sets
 * @property {number} new_bags
 * @property {Line[]} lines
 */

/**
 * @typedef {object} Ending
 * @property {"boston" | "out" | "target" | "hand_limit" | "last_hand" | "stopped" | "forfeit"} reason
 * @property {number | null} winner Null is a draw.
 */

/**
 * @typedef {object} Card
 * @property {Game} game
 * @property {Standing[][]} rows The start, then each hand that counts.
 * @property {Ending | null} ending
 */

/**
 * @typedef {object} Limits The bids open to one side in one hand.
 * @property {number} low
 * @property {number} high
 * @property {boolean} zero
 * @property {boolean} nil
 * @property {boolean} blind_nil
 * @property {number | null} blind_low
 * @property {boolean} nil_required
 */

/** @typedef {{said: string, why: string, total: string, flag: string, points: string}} Cell */

/**
 * @typedef {object} Row
 * @property {"paper" | "hand" | "misdeal" | "pending"} kind
 * @property {string} number
 * @property {number} hand_id
 * @property {Cell[]} cells
 * @property {string} note
 */

export {};
