// The keyboard, while there is a name or a decree to type. None of it may press the box's keys.

const PAUSE_MS = 1000;

let typedAt = -Infinity;

/** Whether this key going down is text. If so it has been dealt with, and is no key of the box. */
export function isTyping(event) {
  const { key, target } = event;
  const field = target.matches("input") ? target : wordsField();
  const letter = key.length === 1 || ["Backspace", "Dead", "Process"].includes(key);
  if (document.querySelector("dialog[open]") || event.isComposing) return true;
  if (target.matches("button, a") && ["Enter", " "].includes(key)) return false;
  if (field && (letter || (key === "Enter" && field.value))) {
    // Wherever the focus was, it goes into the field. Copying other text must not lose it.
    if (!(event.ctrlKey || event.metaKey) || key === "v") field.focus();
    typedAt = performance.now();
    if (key === "Enter") {
      // Left to the browser it is a click on Save, which is ignored just after the last name's.
      event.preventDefault();
      field.form.requestSubmit();
    }
    return true;
  }
  // The field has gone, and the fingers have not yet stopped.
  if (field || performance.now() > typedAt + PAUSE_MS) return false;
  if (letter) typedAt = performance.now();
  return letter || key === "Enter";
}

export const wordsField = () => document.querySelector('#groups input[inputmode="text"]');

// A hand on the mouse has stopped typing.
addEventListener("pointerdown", () => {
  typedAt = -Infinity;
});

// A field would run a pasted column together, and "Mary Jo" could then be two people.
addEventListener("paste", (event) => {
  const cells = event.clipboardData.getData("text").trim().split(/\s*[\t\r\n]\s*/);
  if (cells.length < 2 || event.target !== wordsField()) return;
  event.preventDefault();
  const before = event.target.value.slice(0, event.target.selectionStart);
  // Unlike setting the value, this keeps to the field's length and can be undone.
  document.execCommand("insertText", false, (/[^,\s]\s*$/.test(before) ? ", " : "") + cells.join(", "));
});
