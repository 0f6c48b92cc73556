// The settings' sheet, from which a backup is downloaded or restored (backup_routes.py).

import { make, part, setText } from "../shared/dom.js";
import { word } from "../shared/words.js";

const sheet = part("settings");
let busy = false;

/** Fetches, and shows the box's refusal or else what `then(response)` makes of its answer. */
async function ask(path, request, then) {
  if (busy) return;
  busy = true;
  tell(word("working"));
  try {
    // Under the page's own policy some browsers give the origin as "null", which the box refuses.
    const response = await fetch(path, { ...request, referrerPolicy: "same-origin" });
    tell(await (response.ok ? then(response) : response.text()), !response.ok);
  } catch {
    tell(word("no-answer"), true);
  }
  busy = false;
}

function tell(text, failed = false) {
  setText(part("outcome"), text);
  part("outcome").className = failed ? "refusal" : "notice";
  part("outcome").scrollIntoView({ block: "nearest" });
}

part("download").onclick = () =>
  ask("/_/backup", {}, async (response) => {
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
    Object.assign(make("a"), { href: URL.createObjectURL(await response.blob()), download: name }).click();
    return word("downloaded", { name });
  });

part("restore").onclick = () => part("file").click();
part("file").onchange = async ({ target }) => {
  const [body] = target.files;
  const request = { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } };
  if (body) await ask("/_/restore", request, async (response) => word("restored", await response.json()));
  target.value = ""; // so that the same file can be chosen again
};

part("open-settings").onclick = () => {
  tell("");
  sheet.showModal();
};
part("close").onclick = () => sheet.close();
