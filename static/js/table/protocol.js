/** The frames of the table's socket, as types. `docs/protocol.md` explains each field. */

/** @typedef {"stock" | "discard"} Pile */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} [short_name] a computer's or a bot's, from `faces.js`
 * @property {string} [sent_name] their `name` as the server sent it
 * @property {number} total
 * @property {number} cards
 * @property {boolean} out
 * @property {boolean} in_danger
 * @property {number | null} series_wins
 * @property {"above_limit" | "resigned" | "forfeited" | null} exit
 * @property {number | null} place
 * @property {boolean} ready
 * @property {boolean} online
 * @property {boolean} member
 * @property {boolean} bot a member's program
 * @property {string | null} owner a bot's
 * @property {string | null} guest the nickname under which a guest is reported
 * @property {boolean} elsewhere
 * @property {boolean} phrases_only
 * @property {string | null} pace
 * @property {boolean} left_behind
 * @property {"players" | "organiser" | "moderators" | null} put_out_by
 * @property {"easy" | "normal" | "expert" | null} computer
 * @property {boolean} may_come_back
 * @property {string[] | null} [open] the seat's cards, in a replay with all hands open
 * @property {string} avatar
 * @property {string | null} rating
 * @property {number | null} rating_change
 * @property {number} misses
 * @property {number | null} misses_left
 */

/**
 * @typedef {object} SeenMove
 * @property {number} seq
 * @property {"draw" | "discard" | "close" | "resign" | "forfeit"} type
 * @property {number} seat
 * @property {Pile | null} pile
 * @property {string | null} card
 * @property {boolean} missed
 */

/**
 * @typedef {object} ScoredHand
 * @property {number} points
 * @property {string[][]} melds
 * @property {{card: string, seat: number}[][]} grown
 * @property {string[]} laid_off
 * @property {string[]} left
 * @property {number[]} left_points
 * @property {number} bonus
 */

/**
 * @typedef {object} Result
 * @property {number | null} closer
 * @property {boolean} chinchon
 * @property {(ScoredHand | null)[]} players
 */

/** @typedef {{melds: string[][], left: string[]}} Layout */

/**
 * @typedef {object} Moment
 * @property {"chinchon" | "turnaround" | "round"} kind
 * @property {number} seat
 * @property {number} round
 * @property {number} [points]
 * @property {number} [against]
 */

/**
 * @typedef {object} Ending
 * @property {"chinchon" | "above_limit" | "all_above_limit" | "fewest_points" | "resigned"
 *   | "forfeited" | "left_behind" | "all_absent" | "expired" | "stopped"} cause
 * @property {number | null} seat
 * @property {boolean} showdown
 * @property {"last_round" | "closer" | "after_closer" | "lead" | null} tie_break
 */

/**
 * @typedef {object} Line
 * @property {number} id
 * @property {string} name
 * @property {string} text
 * @property {string} [key]
 * @property {string} [phrase]
 * @property {string} [guest]
 * @property {boolean} [earlier]
 */

/**
 * @typedef {object} Table
 * @property {number} seats
 * @property {number} limit
 * @property {number} rounds
 * @property {number} seconds
 * @property {"anyone" | "friends" | "invited"} access
 * @property {boolean} rated
 * @property {boolean} pair_limit_reached
 * @property {number} watching
 * @property {boolean} waits_for_room
 * @property {boolean} practice
 * @property {boolean} hints
 * @property {boolean} assigned
 * @property {number | null} host
 * @property {boolean} casual
 * @property {boolean} with_computers
 * @property {boolean} takeover
 * @property {boolean} watchable
 * @property {boolean} shared_deals
 * @property {boolean} outlasts_host
 * @property {boolean} overruled
 * @property {string[]} newcomers
 * @property {number[]} rematch
 * @property {boolean} rematch_offered
 * @property {{
 *   name: string, owner?: string, where: "playing" | "here" | "left" | "elsewhere" | "gone"
 * }[]} awaited
 */

/**
 * @typedef {object} View
 * @property {number} seq
 * @property {number} step
 * @property {"waiting" | "draw" | "discard" | "result" | "over"} phase
 * @property {number} round
 * @property {number | null} turn
 * @property {number | null} you
 * @property {number | null} winner
 * @property {number | null} ms_left
 * @property {number | null} rematch_ms_left
 * @property {number | null} ms_to_come
 * @property {number | null} on_call_ms_left
 * @property {boolean} paused
 * @property {{by: number | null, called_by: number | null, until: string} | null} pause
 * @property {{seat: number, ms_left: number}[]} absent
 * @property {string | null} cannot_sit
 * @property {"clock" | "server" | null} stopped_by
 * @property {Ending | null} ending
 * @property {number | null} come_back_at
 * @property {{seat: number, round: number, points: number, at: number}[]} comebacks
 * @property {string[]} hand
 * @property {string[][]} melds
 * @property {Layout} layout
 * @property {(Layout & {points: number}) | null} closing_layout
 * @property {number} points
 * @property {string[]} close_with
 * @property {string[]} chinchon_with
 * @property {"first_turn" | "jokers" | null} no_close
 * @property {string | null} discard
 * @property {string | null} discard_below
 * @property {number} stock
 * @property {string} commitment
 * @property {string | null} nonce
 * @property {SeenMove[]} moves
 * @property {SeenMove[]} earlier_moves
 * @property {{course: (number | null)[][], best_moment: Moment | null} | null} story
 * @property {(number | null)[][]} sheet
 * @property {Result | null} result
 * @property {Seat[]} seats
 * @property {Table} table
 */

/**
 * @typedef {{type: "draw", seq: number, pile: Pile}
 *   | {type: "discard" | "close", seq: number, card: string}} Move
 */

/**
 * What every renderer takes: the view to draw, and the one drawn before it.
 * @typedef {{view: View, before: View | null}} State
 */

/** @param {View} view */
export function isYourTurn(view) {
  return view.you !== null && view.turn === view.you && !view.paused;
}

/** @param {View} view */
export function yourSeat(view) {
  return view.you === null ? null : view.seats[view.you];
}

/**
 * The other seats that the server has waited for long enough.
 * @param {View} view
 */
export function awaySeats({ absent, you }) {
  return absent.filter(({ seat, ms_left }) => !ms_left && seat !== you).map(({ seat }) => seat);
}
