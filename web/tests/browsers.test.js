// The page's styles and syntax need no later browser than the manual names.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { transform } from "lightningcss";
import { scenario } from "./harness.js";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const PAGE = readdirSync(new URL("../page", import.meta.url), { recursive: true }).map((path) => `page/${path}`);
const OLDEST = [...read("../docs/workbench.md").matchAll(/(Chrome|Firefox|Safari)\s(\d+)(?:\.(\d+))?/g)].map(
  ([, name, major, minor = 0]) => ({ name: name.toLowerCase(), major, minor }),
);

test("the styles need no rewriting for the oldest browsers", () => {
  assert.equal(OLDEST.length, 3);
  const targets = Object.fromEntries(OLDEST.map(({ name, major, minor }) => [name, (major << 16) | (minor << 8)]));
  for (const path of PAGE.filter((it) => it.endsWith(".css"))) {
    const written = (options) => transform({ code: Buffer.from(read(path)), ...options }).code.toString();
    // It declares these two beside any `color-scheme`, whether or not anything uses them.
    assert.equal(written({ targets }).replace(/ *--lightningcss-(light|dark):.*\n/g, ""), written({}), path);
  }
});

test("the scripts need no rewriting for the oldest browsers", () => {
  const target = OLDEST.map(({ name, major, minor }) => `${name}${major}.${minor}`);
  for (const path of [...PAGE.filter((it) => it.endsWith(".js")), "locked.js", "vendor/codemirror.js"]) {
    const written = (options) => transformSync(read(path), { format: "esm", ...options }).code;
    assert.ok(written({ target }) === written({}), path);
  }
});

async function switchesTheme(bench, page) {
  const hasGround = (colour) =>
    page.waitForFunction((it) => getComputedStyle(document.querySelector("dialog")).backgroundColor === it, colour);
  await hasGround("rgb(25, 23, 21)");
  await bench.press("Switch between light and dark");
  await bench.reload();
  await hasGround("rgb(244, 240, 232)");
}

scenario("the colours follow the system until the user chooses", "english", switchesTheme, { colorScheme: "dark" });
