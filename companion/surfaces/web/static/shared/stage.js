// A card and the stage (pages.py), which a phone and the TV draw alike.

import { keep, make, setText } from "./dom.js";

export function card() {
  const [over, face] = [make("small"), make("span")];
  const element = make("span", "card", over, face);
  element.setAttribute("role", "img");
  element.show = (shown) => {
    element.dataset.look = shown.look;
    element.classList.toggle("wordy", shown.face.length > 2);
    element.style.setProperty("--letters", shown.face.length || 1);
    element.setAttribute("aria-label", shown.name);
    setText(over, shown.over);
    setText(face, shown.face);
  };
  return element;
}

/** A card keeps its element while others come and go, so a page can tell which are new. */
function cardKey(shown, earlier) {
  const kind = ({ face, look, from }) => `${face} ${look} ${from ? from.id : ""}`;
  return `${kind(shown)} ${earlier.filter((each) => kind(each) === kind(shown)).length}`;
}

/** Fills the element, and returns a function that shows a stage in it. */
export function stage(element) {
  const number = make("span");
  const dial = make("div", "dial", number);
  const cards = make("div", "cards");
  const headline = make("h1");
  const detail = make("p");
  const lines = make("p", "small-print");
  const footnote = make("small");
  const words = make("div", "words", headline, detail, lines, footnote);
  dial.setAttribute("role", "timer");
  headline.setAttribute("aria-live", "polite");
  dial.hidden = true;
  element.append(dial, cards, words);

  return (shown) => {
    document.body.dataset.mood = shown.mood;
    setText(headline, shown.headline);
    setText(detail, shown.detail);
    setText(lines, shown.lines.join(" "));
    element.classList.toggle("explained", shown.lines.length > 0);
    setText(footnote, shown.footnote);
    keep(cards, shown.cards, (each, place) => cardKey(each, shown.cards.slice(0, place)), card);
    cards.classList.toggle("many", shown.cards.length > 3);
    cards.hidden = !shown.cards.length;
    dial.hidden = !shown.dial;
    if (shown.dial) {
      setText(number, String(shown.dial.number));
      dial.style.setProperty("--left", shown.dial.left / shown.dial.of);
    }
  };
}
