// A bot in JavaScript, with no packages. In this folder: badugi match "run:node bot.js" caller
// Each line of input is a request, and gets one line in answer: see docs/bot-protocol.md.

const rank = (card) => "A23456789TJQK".indexOf(card[0]) + 1;

/** 2 for a hand to raise with, 1 for one to play, and 0 for one to give up. */
function worth({ plays, draws, draws_left, live, seat }) {
  const top = rank(plays.at(-1)); // `plays` has the cards that count, lowest first
  const rivalIsPat = draws.some((counts, at) => at !== seat && live[at] && counts.at(-1) === 0);
  if (plays.length === 4) return top <= (rivalIsPat ? 7 : 11) ? 2 : 1;
  if (plays.length === 3 && draws_left === 0) return top <= 7 && !rivalIsPat ? 1 : 0;
  if (plays.length === 3 && top <= 8) return top <= 6 && !rivalIsPat ? 2 : 1;
  return draws_left >= 2 && plays.length >= 2 && rank(plays[1]) <= 6 && !rivalIsPat ? 1 : 0;
}

function act(view) {
  const { drawing, call, raise_to } = view.options;
  if (drawing) return { type: "draw", cards: view.usual };

  const value = worth(view);
  const raises = view.events.filter((e) => e.type === "raise" && e.round === view.round).length;
  if (value === 2 && raise_to && raises < 2) return { type: "raise", to: raise_to.least };
  if (call === 0) return { type: "check" };
  const fairPrice = [view.pot / 8, view.pot / 2, Infinity][value];
  return { type: call <= fairPrice ? "call" : "fold" };
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const request = JSON.parse(line);
    console.log(JSON.stringify(request.type === "act" ? act(request.view) : { type: "ok" }));
  });
