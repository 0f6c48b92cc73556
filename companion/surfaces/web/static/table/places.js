// The players on the TV.

import { word } from "../shared/words.js";
import { keep, make, setChildren, setText } from "../shared/dom.js";
import { card } from "../shared/stage.js";
import { pixels, shrinkToFit } from "../shared/fit.js";

const ALWAYS_IN_A_ROW = 5;
const MOST_IN_A_ROW = 8;
const SMALLEST_NAME_REM = 1.7;
const MOST_IN_A_COLUMN = 5;

const fitted = new WeakMap();
let crowded; // the names that one row has proved too narrow for

export function showPlaces(list, places) {
  list.setAttribute("aria-label", word("players"));
  keep(list, places, ({ player }) => player.id, place);
  const drinkers = places.filter(({ left }) => left !== null).length;
  list.dataset.columns = drinkers > MOST_IN_A_COLUMN ? 2 : 1;
  document.body.classList.toggle("no-drinkers", !drinkers);
}

/** At the table they stand in one row if their words allow it, and otherwise in two. */
export function fitPlaces(list) {
  const { length } = list.children;
  const labels = [...list.querySelectorAll(".name")];
  const names = labels.map((name) => name.textContent).sort().join();

  function arrange(rows) {
    document.body.dataset.rows = rows;
    list.style.setProperty("--across", rows > 1 ? Math.ceil(length / rows) : Math.max(4, length));
    const { scene } = document.body.dataset;
    const room = [scene, rows, length, list.querySelectorAll(".drinker").length, innerWidth, innerHeight];
    // A TV's processor is slow, and most of these words are the same as a second ago.
    const changed = [...list.querySelectorAll(".text")].filter((box) => {
      const was = fitted.get(box);
      fitted.set(box, `${room} ${(scene === "count" ? box.parentElement : box).textContent}`);
      return was !== fitted.get(box);
    });
    shrinkToFit(changed);
  }

  if (length > MOST_IN_A_ROW || names === crowded) return arrange(2);
  arrange(1);
  const small = (name) => pixels(name) < SMALLEST_NAME_REM * pixels(document.documentElement);
  if (length > ALWAYS_IN_A_ROW && (list.querySelector(".smallest") || labels.some(small))) {
    crowded = names;
    arrange(2);
  }
}

function place() {
  const [name, badge, status] = ["name", "badge", "status"].map((kind) => make("p", `${kind} text`));
  const [tokens, phone] = [make("span", "tokens"), make("span", "phone")];
  const [face, landed] = [card(), card()];
  landed.classList.add("landed");
  const item = make("li", "", name, badge, make("div", "held", face, landed), status);
  item.append(make("p", "marks", tokens, phone));
  name.dir = "auto";
  for (const mark of [tokens, phone]) mark.setAttribute("role", "img");

  item.show = (shown) => {
    item.dataset.colour = shown.player.colour;
    item.classList.toggle("lit", shown.lit);
    item.classList.toggle("faded", shown.faded);
    item.classList.toggle("drinker", shown.left !== null);
    item.style.setProperty("--left", shown.left || 0);
    item.style.setProperty("--climbed", shown.climbed);
    status.dataset.climbed = Math.sign(shown.climbed);
    setText(name, shown.player.name);
    setText(badge, shown.badge);
    setText(status, shown.climbed ? `${shown.climbed > 0 ? "▲" : "▼"}${Math.abs(shown.climbed)}` : shown.status);
    face.hidden = !shown.card;
    if (shown.card) face.show(shown.card);
    landed.hidden = !shown.landed;
    if (shown.landed) landed.show(shown.landed);
    tokens.hidden = !shown.tokens;
    tokens.setAttribute("aria-label", word("tokens", { n: shown.tokens }));
    setChildren(tokens, Array.from({ length: shown.tokens }, () => make("i")));
    phone.hidden = !shown.phone;
    phone.setAttribute("aria-label", word("has-phone"));
  };
  return item;
}
