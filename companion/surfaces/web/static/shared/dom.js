// Building pages from text alone. Nothing here parses markup.

export const part = (id) => document.getElementById(id);

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** A screen reader repeats a live region whenever it is written, changed or not. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setChildren(element, children) {
  element.textContent = "";
  element.append(...children);
}

/** Null takes the attribute away. */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/**
 * Keeps one child for each item, so that focus and typing outlast a new state.
 * `build(item)` makes a child, which has a `show(item)` of its own.
 */
export function keep(parent, items, keyOf, build) {
  const wanted = new Map(items.map((item, place) => [String(keyOf(item, place)), item]));
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (wanted.has(child.dataset.key)) kept.set(child.dataset.key, child);
    else child.remove();
  }
  [...wanted].forEach(([key, item], place) => {
    const child = kept.get(key) || build(item);
    child.dataset.key = key;
    child.show(item);
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] || null);
  });
}

export const byPlace = (_, place) => place;

export function showLines(list, lines) {
  keep(list, lines, byPlace, () => {
    const item = make("li");
    item.dir = "auto";
    return Object.assign(item, { show: (line) => setText(item, line) });
  });
}
