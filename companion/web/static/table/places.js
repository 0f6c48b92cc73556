// The players on the scoreboard.

import { word } from "../shared/words.js";
import { keep, make, setChildren, setText } from "../shared/dom.js";
import { card } from "../shared/stage.js";

const MOST_IN_A_ROW = 5;

export function showPlaces(list, places) {
  const rows = places.length > MOST_IN_A_ROW ? 2 : 1;
  document.body.dataset.rows = rows;
  list.style.setProperty("--across", Math.max(4, Math.ceil(places.length / rows)));
  list.setAttribute("aria-label", word("players"));
  keep(list, places, ({ player }) => player.id, place);
}

function place() {
  const [name, badge, status] = ["name", "badge", "status"].map((kind) => make("p", `${kind} text`));
  const [tokens, phone] = [make("span", "tokens"), make("span", "phone")];
  const face = card();
  const item = make("li", "", name, badge, make("div", "held", face), status);
  item.append(make("p", "marks", tokens, phone));
  name.dir = "auto";
  for (const mark of [tokens, phone]) mark.setAttribute("role", "img");

  item.show = (shown) => {
    item.dataset.colour = shown.player.colour;
    item.classList.toggle("lit", shown.lit);
    item.classList.toggle("faded", shown.faded);
    setText(name, shown.player.name);
    setText(badge, shown.badge);
    setText(status, shown.status);
    face.hidden = !shown.card;
    if (shown.card) face.show(shown.card);
    tokens.hidden = !shown.tokens;
    tokens.setAttribute("aria-label", word("tokens", { n: shown.tokens }));
    setChildren(tokens, Array.from({ length: shown.tokens }, () => make("i")));
    phone.hidden = !shown.phone;
    phone.setAttribute("aria-label", word("has-phone"));
  };
  return item;
}
