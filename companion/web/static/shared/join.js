// What /play and /table do before they have a state: fetch their words, and ask for the join code.

import { stayAwake } from "./awake.js";
import { make, part, setText } from "./dom.js";
import { link } from "./link.js";

const REFUSALS = { 403: "wrong-code", 429: "wait" };

let words = {};

/** A line of the phrase pack, from those named shell-KEY. */
export function word(key, values = {}) {
  return (words[key] || "").replace(/\{([a-z]+)\}/g, (_, name) => values[name]);
}

/** As `link`. `refused` is the status that a scanned code has just met, if any. */
export function join(path, { show, lost = () => {}, refused }) {
  async function knock(signal) {
    const hello = await (await fetch("/_/hello", { signal })).json();
    words = hello.words;
    for (const element of document.querySelectorAll("[data-word]")) {
      setText(element, word(element.dataset.word));
    }
    if (!hello.admitted) await askForTheCode(refused);
    refused = undefined;
  }

  return link(path, {
    knock,
    show(state, fresh) {
      document.body.dataset.link = "up";
      stayAwake();
      show(state, fresh);
    },
    lost() {
      document.body.dataset.link = "lost";
      setText(part("status"), word("lost"));
      lost();
    },
  });
}

function askForTheCode(refused) {
  const input = Object.assign(make("input"), {
    id: "typed-code",
    required: true,
    pattern: " *[A-Za-z]{6} *",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
  });
  const problem = make("p", "refusal", refused ? word(REFUSALS[refused]) : "");
  problem.setAttribute("role", "alert");
  const form = make(
    "form",
    "",
    make("h1", "", word("ask-code")),
    make("p", "", word("code-advice")),
    make("label", "", word("code"), input),
    problem,
    make("button", "strong", word("join")),
  );
  const prompt = make("main", "code-prompt", form);
  document.body.dataset.link = "locked";
  document.body.append(prompt);

  return new Promise((enter) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      setText(problem, "");
      const answer = await fetch(`/${input.value.trim()}`).catch(() => null);
      if (answer && answer.ok) {
        prompt.remove();
        enter();
      } else {
        setText(problem, word(REFUSALS[answer && answer.status] || "lost"));
        input.select();
      }
    };
  });
}
