// Compare.

import assert from "node:assert/strict";
import { PLAYED } from "./bench.js";
import { scenario } from "./harness.js";

const STALE = ".stale-mark:not([hidden])";

async function compare(bench) {
  await bench.tab("Compare");
  await bench.press("Compare");
  await bench.page.locator(".diagram").waitFor();
}

scenario("a witness leaves the game alone, and played on it follows the setup", "german", async (bench, page) => {
  await bench.play("a3-b4");
  await bench.retype("priority", "priority most-pieces");
  await bench.says("#rules-panel", "the most pieces");
  await compare(bench);
  await bench.says("#comparison", "Only German draughts allows");
  await page.locator(".diagram .arrows .theirs").first().waitFor({ state: "attached" });
  await bench.sees(PLAYED, ["a3-b4"]);
  await bench.press("Play from this position");
  await bench.counts(PLAYED, 5);
  await bench.press("To the start");
  await bench.retype("setup", "setup rows 1");
  await bench.counts("#board .piece", 8);
});

scenario("an arrow into a hole ends there", "russian", async (bench, page) => {
  await bench.write("Holed", "extends russian; holes d4, e5");
  await compare(bench);
  const lines = await page
    .locator(".diagram polyline")
    .evaluateAll((all) => all.map((it) => it.getAttribute("points")));
  assert.deepEqual(lines, ["2.6,5.6 3.6,4.6", "4.6,5.6 3.6,4.6"]);
});

scenario("moves are named as the board names its squares", "english", async (bench, page) => {
  await page.selectOption("#other", "russian", { force: true });
  await compare(bench);
  const texts = await page.locator("#comparison :is(li code, .move)").allTextContents();
  assert.ok(texts.length > 0 && texts.every((text) => /^\d+([-x]\d+)+$/.test(text)), `${texts}`);
});

scenario("rules that extend nothing are compared with the nearest variant", "german", async (bench) => {
  const pieces = "move diagonal; capture diagonal";
  await bench.write("Alone", `board 10 x 10 checkered; setup rows 1-4; man { ${pieces} }; king { ${pieces} }`);
  await bench.sees("#other option:checked", ["The nearest bundled variant"]);
  await compare(bench);
  await bench.counts(".diagram .square", 50);
  await bench.write("Child", "extends thai");
  await bench.sees("#other option:checked", ["The variant it extends"]);
});

scenario("moves of one name are told apart, and marked once the rules change", "international", async (bench) => {
  await bench.write("Early", "extends international; promotion { zone 2 }");
  await compare(bench);
  await bench.says("#comparison .yours li", "crowns");
  await bench.says("#comparison .theirs li", /^\d+\S+( takes [\d, ]+)?$/);
  await bench.counts(STALE, 0);
  await bench.write("Late", "extends international");
  await bench.says(STALE, "The rules have changed");
});

scenario("Compare says how many moves have no arrow", "turkish", async (bench, page) => {
  await bench.write("Leaping", "extends turkish; man { move forward, sideways, forward-diagonal }");
  await compare(bench);
  await bench.says("#comparison summary", /and \d+ more/);
  await bench.counts(".arrows .yours", 12);
  assert.ok((await page.locator("#comparison .yours li").count()) > 12);
});
