// The private limit. It is kept in this browser alone, and nothing is ever sent because of it.

import { word } from "../shared/words.js";

const KEY = "private-limit";
const CHOICES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 18, 20, 25];

let limit = stored();

function stored() {
  try {
    return Number(localStorage.getItem(KEY));
  } catch {
    return 0; // the browser keeps nothing, so the limit lasts as long as the page
  }
}

export function setLimit(seconds) {
  limit = seconds;
  try {
    localStorage.setItem(KEY, seconds);
  } catch {}
}

/** As the box's own groups are (controls.py). The name of each control is its limit. */
export function limitGroup() {
  const choice = (name, label, across) => ({ kind: "button", name, label, across, chosen: name === limit });
  return {
    name: KEY,
    place: "more",
    local: true,
    opener: word("limit"),
    title: word("limit"),
    lines: [word("limit-detail"), word("limit-seconds")],
    cards: [],
    code: [],
    controls: [...CHOICES.map((n) => choice(n, String(n), 5)), choice(0, word("limit-off"), 1)],
  };
}

/** The stage of a drinker, as it would be if the table had given them no more than their limit. */
export function withinLimit({ stage, drink }) {
  if (!(drink && limit > 0 && limit < drink.seconds)) return stage;
  const left = limit - drink.gone;
  const own = { ...stage, lines: [], dial: { number: left, left, of: limit } };
  if (drink.gone === null) return { ...own, headline: word("you-drink", { n: limit }) };
  if (left <= 0) return { ...own, headline: word("time-up"), detail: "", dial: null, mood: "calm", stop: true };
  return drink.paused ? own : { ...own, detail: word("in-all", { n: limit }) };
}
