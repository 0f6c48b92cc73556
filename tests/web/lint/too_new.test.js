// The scoreboard and the recap keep to what a smart TV of 2021 has, and the check can tell when it does not.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { OLDEST, tooNewInScript, tooNewInStyle } from "./too_new.js";

const ROOT = new URL("../../../companion/", import.meta.url);

for (const folder of ["surfaces/web/static/shared", "surfaces/web/static/table", "recap/templates"]) {
  test(`${folder}/ uses nothing that Chromium ${OLDEST} lacks`, () => {
    const names = readdirSync(new URL(folder, ROOT)).filter((name) => /\.(js|css)$/.test(name));
    const found = names.flatMap((name) => {
      const text = readFileSync(new URL(`${folder}/${name}`, ROOT), "utf8");
      const module = name !== "too_old.js";
      const faults = name.endsWith(".js") ? tooNewInScript(text, { module }) : tooNewInStyle(text);
      return faults.map((fault) => `${name}:${fault}`);
    });
    assert.ok(names.length > 0);
    assert.deepEqual(found, []);
  });
}

test("newer scripts are caught", () => {
  const scripts = [
    ...["a?.b", "a ?? b", "a ||= b", "class A { b = 1 }", "await a", "structuredClone(a)"],
    ...["a.replaceChildren()", "a.at(-1)", "a.replaceAll(b, c)", "a.findLast(b)", "a.ariaLabel = b"],
    ...["Object.hasOwn(a, b)", "Promise.any(a)", "AbortSignal.timeout(1)", "navigator.wakeLock"],
  ];
  assert.deepEqual(scripts.filter((script) => !tooNewInScript(script).length), []);
  assert.deepEqual(tooNewInScript("let a", { module: false }), ["1: syntax"]);
});

test("newer styles are caught", () => {
  const declarations = [
    ...["display: flex; gap: 1px", "row-gap: 1px", "inset: 0", "aspect-ratio: 1", "padding-block: 0"],
    ...["width: min(1px, 1%)", "--a: clamp(1px, 1%, 2px)", "color: color-mix(in srgb, red, blue)"],
    ...["height: 1dvh", "width: 1cqw", "overflow-wrap: anywhere", "translate: 0", "& b { top: 0 }"],
  ];
  const styles = [
    ...declarations.map((each) => `a { ${each} }`),
    ...[":is(a, b) {}", "a:has(b) {}", ":where(a) {}", ":not(a, b) {}", ":not(a.b) {}"],
    ...["@container (width: 0) {}", "@layer a {}", "@media (width > 0) {}"],
  ];
  assert.deepEqual(styles.filter((style) => !tooNewInStyle(style).length), []);
});
