/** @typedef {import("../server").OwnSeat} Own */
/** @typedef {import("../server").LogLine} Line */
export {};
