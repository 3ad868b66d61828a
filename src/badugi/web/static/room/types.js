// The shapes of the server's frames. See docs/protocol.md.

/**
 * @typedef {object} Settings
 * @property {string} limit
 * @property {number} small_blind
 * @property {number} big_blind
 * @property {number} ante
 * @property {number} stack
 * @property {number} seats
 * @property {number | null} clock
 * @property {number} blinds_every
 * @property {boolean} fast
 *
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {number | null} chair
 * @property {string | null} level
 * @property {number} bought
 * @property {number} cashed
 * @property {number} stack
 * @property {number} net
 * @property {number} pending
 * @property {boolean} online
 * @property {boolean} out
 * @property {boolean} leaving
 * @property {boolean} away
 * @property {boolean} ready
 *
 * @typedef {object} Table
 * @property {string} name
 * @property {Settings} settings
 * @property {number} host
 * @property {boolean} started
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {boolean} ended
 * @property {number | null} blinds_in
 * @property {number} watching
 * @property {number[]} chairs
 * @property {Player[]} players
 *
 * @typedef {object} Wager
 * @property {string} verb
 * @property {number} least
 * @property {number} most
 * @property {{ name: string, to: number }[]} presets
 *
 * @typedef {object} Own
 * @property {number} seat
 * @property {import("../felt.js").Hand} hand
 * @property {string[]} discards
 * @property {string[]} [usual]
 * @property {{ call: number, raise: Wager | null }} [options]
 *
 * @typedef {import("../felt.js").Scene & { number: number, turn: string, players: number[], chairs: number[] }} Deal
 * @typedef {{ kind: "heading" | "action" | "result", text: string }} Line
 * @typedef {{ number: number, name: string | null, text: string }} ChatLine
 *
 * @typedef {object} State
 * @property {Table} table
 * @property {Deal | null} deal
 * @property {{ left: number, of: number } | null} timer
 * @property {{ id: number, move_code: string | null } | null} you
 * @property {Own | null} own
 * @property {{ afresh: boolean, lines: Line[] } | null} log
 * @property {ChatLine[]} chat
 */
export {};
