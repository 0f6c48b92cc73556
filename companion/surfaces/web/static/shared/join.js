// What /play and /table do before they have a state: fetch their words, and ask for the join code.

import { stayAwake } from "./awake.js";
import { make, part, setText } from "./dom.js";
import { link } from "./link.js";
import { useWords, word } from "./words.js";

const REFUSALS = { 403: "wrong-code", 429: "wait" };

/** As `link`. `refused` is the status that a scanned code has just met, if any. */
export function join(path, { show, lost = () => {}, refused }) {
  let latest;

  async function greet(signal) {
    const hello = await (await fetch(`/_/hello?feed=${path}`, { signal })).json();
    useWords(hello);
    return hello;
  }

  async function knock(signal) {
    const hello = await greet(signal);
    if (!hello.admitted) await askForTheCode(refused);
    refused = undefined;
  }

  return link(path, {
    knock,
    show(state, fresh) {
      document.body.dataset.link = "up";
      stayAwake();
      if (!fresh && state.lang !== latest.lang) greet().then(() => show(latest, true), () => {});
      latest = state;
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
