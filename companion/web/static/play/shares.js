// Dividing a total among players: names for even shares, and minus and plus for exact ones.

import { word } from "../shared/words.js";
import { keep, make, setText } from "../shared/dom.js";
import { showName } from "./names.js";

export function shares(send) {
  let control;
  let given = new Map(); // by player id, in the order picked
  const rows = make("div", "rows");
  const submit = make("button", "strong");
  const element = make("div", "shares", rows, submit);
  const sum = () => [...given.values()].reduce((a, b) => a + b, 0);

  /** The odd ones go to those picked first, as on the box. */
  function toggle(who) {
    if (!given.delete(who)) given.set(who, 0);
    const each = Math.floor(control.total / given.size);
    const odd = control.total % given.size;
    given = new Map([...given.keys()].map((id, place) => [id, each + (place < odd ? 1 : 0)]));
    element.show();
  }

  /** With nothing left over, more for one is less for whoever has most. */
  function step(who, by) {
    if (by > 0 && sum() === control.total) {
      const [richest] = [...given].filter(([id]) => id !== who).sort((a, b) => b[1] - a[1]);
      if (!richest) return;
      add(richest[0], -1);
    }
    add(who, by);
    element.show();
  }

  function add(who, by) {
    const share = (given.get(who) ?? 0) + by;
    if (share > 0) given.set(who, share);
    else given.delete(who);
  }

  function row({ player: { id } }) {
    const [label, waste, amount] = [make("bdi"), make("small"), make("output")];
    const name = make("button", "", label, waste);
    const [less, more] = [make("button", "step", "−"), make("button", "step", "+")];
    const line = make("div", "row", name, less, amount, more);
    name.onclick = () => toggle(id);
    less.onclick = () => step(id, -1);
    more.onclick = () => step(id, 1);
    line.show = ({ player, room }) => {
      const share = given.get(id) ?? 0;
      name.dataset.colour = player.colour;
      name.setAttribute("aria-pressed", given.has(id));
      less.setAttribute("aria-label", word("less-for", player));
      more.setAttribute("aria-label", word("more-for", player));
      amount.setAttribute("aria-label", player.name);
      showName(label, player.name);
      setText(waste, share > room ? word("wasted", { n: share - room }) : "");
      setText(amount, String(share));
    };
    return line;
  }

  element.show = (shown = control) => {
    control = shown;
    const seated = control.takers.map(({ player }) => player.id);
    given = new Map([...given].filter(([id]) => seated.includes(id)));
    keep(rows, control.takers, ({ player }) => player.id, row);
    setText(submit, word("hand-out", { n: sum(), of: control.total }));
    submit.disabled = !sum();
  };
  submit.onclick = () => send(Object.fromEntries([...given].filter(([, share]) => share)));
  return element;
}
