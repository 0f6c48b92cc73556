// Long text is set smaller. Nobody can scroll a TV, so what still does not fit there comes in pages.

import { make, setChildren } from "./dom.js";

/** On a TV, 32 px at 1080p, which can be read from across a room. */
const SMALLEST_REM = 1.2;
const STEP = 0.88;

export const pixels = (element) => parseFloat(getComputedStyle(element).fontSize);
const overflows = (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth;

/** A box's headings and paragraphs shrink together. A word is broken only if all else has failed. */
export function shrinkToFit(boxes, smallestRem = SMALLEST_REM) {
  const smallest = smallestRem * pixels(document.documentElement);
  let tight = [...boxes].map((box) => ({ box, texts: [box, ...box.querySelectorAll("h1, p, small")] }));
  for (const { box, texts } of tight) {
    box.classList.remove("smallest");
    for (const text of texts) text.style.fontSize = "";
  }
  // Each step reads every box before it changes any, so that it costs one layout.
  while ((tight = tight.filter(({ box }) => overflows(box))).length) {
    const sizes = tight.map(({ texts }) => texts.map(pixels));
    tight = tight.filter(({ box, texts }, place) => {
      texts.forEach((text, each) => (text.style.fontSize = `${Math.max(smallest, STEP * sizes[place][each])}px`));
      return !box.classList.toggle("smallest", Math.max(...sizes[place]) < smallest + 0.1);
    });
  }
}

/** A row of cards, which is sized in ems, gets as small as it must. */
export function shrinkToWidth(row) {
  row.style.fontSize = "";
  const smallest = SMALLEST_REM * pixels(document.documentElement);
  while (row.scrollWidth > row.clientWidth + 1 && pixels(row) > smallest) {
    row.style.fontSize = `${Math.min(STEP, row.clientWidth / row.scrollWidth) * pixels(row)}px`;
  }
}

/**
 * Shows a `.paged` box a page at a time, and in `dots` which page it is. Returns a function to
 * call after each layout with the box's content, which starts from its first page if it is new.
 */
export function pager(box, pageMs, dots) {
  let content;
  let page = 0;
  let turning;

  function show() {
    const { width } = box.getBoundingClientRect();
    const pages = width ? Math.round(box.scrollWidth / width) : 1;
    page %= pages;
    box.scrollLeft = page * width * (getComputedStyle(box).direction === "rtl" ? -1 : 1);
    const marks = Array.from({ length: pages }, (_, each) => make("i", each === page ? "shown" : ""));
    if (dots) setChildren(dots, pages > 1 ? marks : []);
  }

  function turn() {
    page += 1;
    show();
  }

  return (next) => {
    if (next !== content) {
      content = next;
      page = 0;
      clearInterval(turning);
      turning = setInterval(turn, pageMs);
    }
    show();
  };
}
