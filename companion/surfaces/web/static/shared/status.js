// Captions, the count's number and warnings (shared_state.py), all of them shown as plain text.

import { setText } from "./dom.js";

const CAPTIONS_SHOWN = 4;

function paragraph(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}

/** Returns a function that shows the box's status in these elements. */
export function boxStatus({ captions, number, warnings }) {
  let said = 0;
  const warned = new Map();

  function showCaptions(state, fresh) {
    if (fresh) {
      captions.textContent = "";
      said = 0;
    }
    if (state.said > said) captions.append(...state.captions.slice(said - state.said).map(paragraph));
    said = state.said;
    while (captions.children.length > CAPTIONS_SHOWN) captions.firstChild.remove();
  }

  function showWarnings(problems) {
    for (const [part, line] of warned) {
      if (problems[part] !== line.textContent) {
        line.remove();
        warned.delete(part);
      }
    }
    for (const [part, problem] of Object.entries(problems)) {
      if (!warned.has(part)) warned.set(part, warnings.appendChild(paragraph(problem)));
    }
  }

  return (state, fresh) => {
    showCaptions(state, fresh);
    showWarnings(state.warnings);
    setText(number, state.number === null ? "" : String(state.number));
  };
}
