// Run in a page by browser.py: what scrolls sideways, and which figures are cut off.
async (width) => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const SLACK = 1; // pixel, for rounding
  const faults = new Set();
  const name = (node) => [node.id ? `#${node.id}` : node.localName, ...node.classList].join(".");
  const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
  const clips = (overflow) => ["hidden", "clip"].includes(overflow);

  const looks = new Map(); // a manual's page has thousands of figures, in few containers
  function lookOf(node) {
    if (!looks.has(node)) {
      const { overflowX, overflowY, clipPath } = getComputedStyle(node);
      looks.set(node, { overflowX, overflowY, clipPath, edge: node.getBoundingClientRect() });
    }
    return looks.get(node);
  }

  /** What hides a part of `box`, which lies in `node`. */
  function cutter(node, box) {
    let [mayCutSides, mayCutEnds] = [true, true]; // until a scroll bar can bring it into sight
    for (let outer = node; outer; outer = outer.parentElement) {
      const { overflowX, overflowY, clipPath, edge } = lookOf(outer);
      if (clipPath === "inset(50%)") return null; // it is for screen readers alone
      const sticksOut = box.left < edge.left - SLACK || box.right > edge.right + SLACK;
      const leading = box.height / 4; // a line's box is taller than its digits
      const hangsOut = box.top + leading < edge.top || box.bottom - leading > edge.bottom;
      if (mayCutSides && clips(overflowX) && sticksOut) return name(outer);
      if (mayCutEnds && clips(overflowY) && hangsOut) return name(outer);
      mayCutSides &&= !scrolls(overflowX);
      mayCutEnds &&= !scrolls(overflowY);
    }
    return mayCutSides && (box.left < -SLACK || box.right > width + SLACK) ? "the screen" : null;
  }

  const { scrollWidth } = document.documentElement;
  if (scrollWidth > width) faults.add(`the page is ${scrollWidth} wide`);
  for (const node of document.body.querySelectorAll("*")) {
    if (!node.checkVisibility({ visibilityProperty: true })) continue;
    const isTooWide = node.scrollWidth > node.clientWidth + SLACK;
    // The manual's listings and tables of figures cannot be folded, so they alone may scroll.
    const mayScroll = node.matches("article :is(pre, .wide), textarea");
    if (isTooWide && scrolls(lookOf(node).overflowX) && !mayScroll) {
      faults.add(`${name(node)} scrolls sideways`);
    }
    if (isTooWide && node.matches("input[type=number]")) {
      faults.add(`${node.value} is cut off by ${name(node)}`);
    }
    for (const text of node.childNodes) {
      if (!(text instanceof Text)) continue;
      for (const figure of text.data.matchAll(/\d[\d,.]*%?/g)) {
        const range = new Range();
        range.setStart(text, figure.index);
        range.setEnd(text, figure.index + figure[0].length);
        const box = range.getBoundingClientRect();
        const by = box.width && cutter(node, box);
        if (by) faults.add(`${figure[0]} of "${text.data.slice(0, 40)}" is cut off by ${by}`);
      }
    }
  }
  return [...faults];
};
