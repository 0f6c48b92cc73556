// What is wrong with the text that a page is showing, as "fault: text". See test_layout.py.
// Only what is inside the selector `scrolls` may be below the fold.

window.layoutFaults = ({ scrolls = ":not(*)", smallest = 0 }) => {
  const LONGEST_WORD = 20; // a longer one is somebody leaning on a key, and may be broken
  const root = document.querySelector("dialog[open], #splash:not([hidden])") ?? document.body;
  const { clientWidth, clientHeight } = document.documentElement;
  const faults = new Set();
  const lines = [];
  const range = new Range();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);

  const boxes = new Map();
  function boxOf(element) {
    if (!boxes.has(element)) {
      const { overflowY, display } = getComputedStyle(element);
      const holds = overflowY !== "visible" || element.matches("button, a, li, td, th, main > *");
      const whole = holds && display !== "contents" && display !== "inline";
      boxes.set(element, whole && { edges: element.getBoundingClientRect(), scrolls: overflowY === "auto" });
    }
    return boxes.get(element);
  }

  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (!node.data.trim() || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (element.closest(".unseen, svg, pre")) continue;
    const fault = (what) => faults.add(`${what}: ${node.data.trim().slice(0, 60)}`);
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < smallest) fault("too small");
    range.selectNode(node);
    const rects = [...range.getClientRects()].filter(({ width }) => width > 1);

    for (const rect of rects) {
      const blank = (rect.height - 0.72 * size) / 2; // above and below the ink
      let [left, right, top, bottom] = [rect.left + 1, rect.right - 1, rect.top + blank, rect.bottom - blank];
      lines.push({ left, right, top, bottom, element, node, fault });
      let scrolled = false;
      for (let outer = element; outer !== document.body && !scrolled; outer = outer.parentElement) {
        const box = boxOf(outer);
        if (!box) continue;
        const { edges } = box;
        scrolled = box.scrolls;
        if (outer.matches(".paged")) {
          const turned = Math.floor((left - edges.left + 1) / edges.width) * edges.width;
          if (turned) lines.pop();
          [left, right] = [left - turned, right - turned];
        }
        if (!outer.matches(".wide") && (left < edges.left - 1 || right > edges.right + 1)) fault("cut");
        if (!scrolled && (top < edges.top - 1 || bottom > edges.bottom + 1)) fault("cut");
      }
      const outside = left < 0 || right > clientWidth || (!element.closest(scrolls) && (top < 0 || bottom > clientHeight));
      if (outside && !scrolled) fault("off the screen");
    }

    for (const { 0: word, index } of rects.length > 1 ? node.data.matchAll(/[\p{L}\p{N}]+/gu) : []) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const pieces = [...range.getClientRects()].filter(({ width }) => width > 1);
      if (word.length <= LONGEST_WORD && pieces.some(({ top }) => top > pieces[0].top + size / 2)) fault(`broken in "${word}"`);
    }
  }

  lines.sort((a, b) => a.top - b.top);
  lines.forEach((line, place) => {
    for (let next = place + 1; next < lines.length && lines[next].top < line.bottom; next++) {
      const other = lines[next];
      if (other.node !== line.node && other.left < line.right && line.left < other.right) line.fault("overprinted");
    }
    const over = document.elementFromPoint((line.left + line.right) / 2, (line.top + line.bottom) / 2);
    const apart = over && root.contains(over) && !over.contains(line.element) && !line.element.contains(over);
    if (apart && getComputedStyle(over).background.match(/rgb\(|gradient/)) line.fault("covered");
  });
  if (!lines.length) faults.add("blank");
  return [...faults];
};
