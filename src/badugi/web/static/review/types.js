// What the server sends. Amounts in a scene are already written out, as in "$0.50".

/**
 * @typedef {import("../felt.js").Hand} Hand
 * @typedef {import("../felt.js").Scene} Scene
 *
 * @typedef {object} Line A deal in brief. The optional parts need a player's point of view.
 * @property {string} key
 * @property {number | null} seat
 * @property {string | null} time
 * @property {string} game
 * @property {string[]} others
 * @property {string} pot
 * @property {string} ending
 * @property {string} [position]
 * @property {Hand | null} [first]
 * @property {Hand | null} [last]
 * @property {string} [draws]
 * @property {string} [net]
 * @property {number} [bb]
 *
 * @typedef {object} Move
 * @property {number} at Its event in the record.
 * @property {number} seat
 * @property {string} heading
 * @property {string} text
 * @property {string} [kind]
 * @property {string[]} [thrown]
 * @property {string[]} [cards]
 *
 * @typedef {object} Question Whose equity can be had, and what to ask of the odds page.
 * @property {number[]} seats
 * @property {string[]} hands
 * @property {number} draws
 * @property {string} dead
 * @property {number} unknown How many more hands are live.
 * @property {boolean} [stale] It dates from the start of the draw that is under way.
 *
 * @typedef {{ hands: (Hand | null)[], question: Question | null }} Knowledge
 * @typedef {{ at: number, scene: Scene, then: Knowledge, later: Knowledge }} Frame
 *
 * @typedef {object} Whole
 * @property {string} id
 * @property {string} table
 * @property {string[]} names
 * @property {Frame[]} frames
 * @property {Move[]} moves
 * @property {string[]} verdicts
 * @property {string | null} ante
 * @property {string | null} rake
 * @property {string | null} above
 * @property {string | null} below
 * @typedef {Line & Whole} Replay
 */

export {};
