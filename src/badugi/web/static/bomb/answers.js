// Reading cards, and looking up what the server worked out for them. It all works offline.
import { BETWEEN_CARDS, readCards } from "../cards.js";

/** @typedef {import("../server").BombAnswers} BombAnswers */

/**
 * The cards in some text, typed or said. Throws if any of it is no card.
 * @param {import("../server").SpokenCards} speech
 * @param {string} typed
 */
export function hear({ ranks, suits, said, filler, advice }, typed) {
  const words = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\ufe0e|\ufe0f/g, "")
    .replace(/\s+/g, " ")
    .replace(new RegExp(said, "g"), (_, rank, suit) => ` ${ranks[rank]}${suits[suit]} `)
    .toLowerCase()
    .replace(new RegExp(filler, "g"), " ")
    .split(BETWEEN_CARDS);
  return words.flatMap((word, at) => {
    const cards = readCards(word);
    if (cards) return cards;
    const phrase = words[at + 1] === "of" ? words.slice(at, at + 3).join(" ") : word;
    throw new Error(`'${phrase.slice(0, 30)}' is not a card: ${advice}`);
  });
}

/**
 * A round's cards, the left hand's first. If the text names the sides, either may lead.
 * @param {import("../server").SpokenCards} speech
 * @param {string} typed
 */
export function hearRound(speech, typed) {
  const [lead, ...named] = typed.toLowerCase().split(new RegExp(speech.side));
  if (!named.length) return hear(speech, typed);
  const pairs = ["left", "right"].map((side) =>
    named.includes(side) ? hear(speech, named[named.indexOf(side) + 1]) : [],
  );
  const isClear = named.length === 4 && pairs.every((pair) => pair.length === 2);
  if (!isClear || hear(speech, lead).length) throw new Error(speech.advice_on_sides);
  return pairs.flat();
}

/**
 * The hands, and the verdict or the fault, for as many of the four cards as are known.
 * @param {BombAnswers} answers
 * @param {(string | null)[]} cards
 */
export function lookUp(answers, cards) {
  const pairs = [cards.slice(0, 2), cards.slice(2)];
  const lines = pairs.map((pair) => answers.hands[pair.join(" ")]);
  const [left, right] = lines;
  const fault =
    repeated(cards) ??
    strangers(answers, "left", pairs[0]) ??
    strangers(answers, "right", pairs[1]) ??
    (left && right && shared(answers, left.cards, right.cards));
  if (fault || !left || !right) return { lines, fault };
  const [answer, reason] = answers.verdicts[answers.outcomes[left.strength][right.strength]];
  return { lines, verdict: { answer, reason } };
}

/** @param {(string | null)[]} cards */
function repeated(cards) {
  const card = cards.find((card, at) => card && cards.lastIndexOf(card) > at);
  if (!card) return undefined;
  return `${card} is given twice, but the module never repeats a card. One of the two was probably misheard`;
}

/**
 * @param {BombAnswers} answers
 * @param {string} side
 * @param {(string | null)[]} pair
 */
function strangers({ hands, speech, rule_seed }, side, [first, second]) {
  if (!first || !second || hands[`${first} ${second}`]) return undefined;
  const fits = [
    ...speech.alike[first].map((other) => `${other} ${second}`),
    ...speech.alike[second].map((other) => `${first} ${other}`),
  ].filter((pair) => hands[pair]);
  const hint = fits.length ? ` (${fits.join(" or ")} would fit)` : "";
  return `the ${side} hand's ${first} and ${second} are nowhere neighbours in the table of rule seed ${rule_seed}. Was a card misheard${hint}, or has the bomb another rule seed?`;
}

/**
 * @param {BombAnswers} answers
 * @param {string[]} left
 * @param {string[]} right
 */
function shared({ rule_seed }, left, right) {
  const both = left.filter((card) => right.includes(card));
  if (!both.length) return undefined;
  return `with rule seed ${rule_seed} the hands, ${left.join(" ")} and ${right.join(" ")}, would share ${both.join(" and ")}, which never happens. Was a card misheard or a pair reversed, or has the bomb another rule seed?`;
}
