// A name on a button, which is set smaller where it would not fit.

import { setText } from "../shared/dom.js";

const SHORT = 8;

export function showName(label, name) {
  setText(label, name);
  label.classList.toggle("long", name.length > SHORT);
}
