// The phrases that the scripts use themselves (page_language.py).

import { setText } from "./dom.js";

let words = {};

/** A line of the phrase pack. */
export function word(key, values = {}) {
  return (words[key] || "").replace(/\{([a-z]+)\}/g, (_, name) => values[name]);
}

/** Takes these words from now on, and writes them wherever the page names one. */
export function useWords(given) {
  words = given.words;
  document.documentElement.lang = given.lang;
  for (const element of document.querySelectorAll("[data-word]")) {
    setText(element, word(element.dataset.word));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", word(element.dataset.label));
  }
}
