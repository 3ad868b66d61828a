// All that a page knows of a tournament: the latest frame from its socket, made whole.

/**
 * @typedef {object} Added
 * @property {string} id The tournament's.
 * @property {import("../server").Terms} terms The server sends them only when they change.
 * @property {boolean} isHost
 * @property {number} heardAt When the frame came, by `performance.now()`.
 *
 * @typedef {Omit<import("../server").TournamentFrame, "terms"> & Added} WholeFrame
 */

/** @param {string} id */
export function socketPath(id) {
  return `/api/tournaments/${id}/socket`;
}

/**
 * Make a listener for the socket's frames, which hands on each of the tournament's.
 * @param {string} id
 * @param {(frame: WholeFrame) => void} take
 * @returns {(frame: import("../server").Frame) => void}
 */
export function wholeFrames(id, take) {
  /** @type {import("../server").Terms} */
  let terms;
  return (frame) => {
    if (frame.type !== "tournament") return;
    terms = frame.terms ?? terms;
    take({ ...frame, id, terms, isHost: frame.may_host, heardAt: performance.now() });
  };
}
