// Nobody can scroll a TV. Long text is set smaller, and what still does not fit comes in pages.

import { make, setChildren } from "../shared/dom.js";

/** 32 px at 1080p, which can be read from across a room. */
const SMALLEST_REM = 1.2;
const STEP = 0.88;

const pixels = (element) => parseFloat(getComputedStyle(element).fontSize);
const overflows = (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth;

/** A box's headings and paragraphs shrink together. Only at the smallest size is a word broken. */
export function shrinkToFit(boxes) {
  const smallest = SMALLEST_REM * pixels(document.documentElement);
  let tight = [...boxes].map((box) => ({ box, texts: [box, ...box.querySelectorAll("h1, p, small")] }));
  for (const { box, texts } of tight) {
    box.classList.remove("smallest");
    for (const text of texts) text.style.fontSize = "";
  }
  // Each step reads every box before it changes any, so that it costs one layout.
  while ((tight = tight.filter(({ box }) => overflows(box))).length) {
    const sizes = tight.map(({ texts }) => texts.map((text) => Math.max(smallest, STEP * pixels(text))));
    tight = tight.filter(({ box, texts }, place) => {
      texts.forEach((text, each) => (text.style.fontSize = `${sizes[place][each]}px`));
      return !box.classList.toggle("smallest", Math.max(...sizes[place]) === smallest);
    });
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
