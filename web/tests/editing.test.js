// Writing rules.

import assert from "node:assert/strict";
import { LEGAL, PLAYED } from "./bench.js";
import { onServer, scenario } from "./harness.js";

scenario("editing a rule changes the legal moves", "german", async (bench) => {
  await bench.setUp("W:Wa3,g3:Bb4,f4,f6");
  await bench.sees(LEGAL, ["a3xc5", "g3xg7"]);
  await bench.retype("priority", "priority most-pieces");
  await bench.sees(LEGAL, ["g3xg7"]);
});

scenario("a typo is underlined, and the board keeps the last valid rules", "german", async (bench, page) => {
  await bench.retype("board 8", "board 10 x 8 mirored");
  await bench.sees(".cm-lintRange-error", ["mirored"]);
  await bench.says("#problems", "Did you mean mirrored?");
  assert.equal(await page.locator(".square").count(), 32);
  await bench.retype("board 10", "board 10 x 8 mir");
  await bench.says(".cm-tooltip-autocomplete", "the other colour");
  await page.locator(".cm-tooltip-autocomplete li").first().click();
  await bench.square("j1").waitFor();
  await bench.sees("#problems li", []);
});

scenario("a block is completed, and a word is explained", "german", async (bench, page) => {
  await bench.retype("goal", "tes");
  await bench.says(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)", "a block");
  await page.locator(".cm-tooltip-autocomplete li").first().click();
  await bench.says(".cm-line", 'test "title" {');
  const word = page.locator(".cm-content").getByText("checkered");
  await word.click();
  await bench.says("#word-help", "the squares of a1's colour");
  await word.hover({ position: { x: 5, y: 5 } });
  await bench.says(".word-tip", "the squares of a1's colour");
});

scenario("moves that new rules forbid are kept until they fit again", "german", async (bench) => {
  await bench.setUp("W:Wa3,g3:Bb4,f4,f6");
  await bench.click("a3", "c5");
  await bench.sees(PLAYED, ["a3xc5"]);
  await bench.retype("priority", "priority most-pieces");
  await bench.says("#message", "takes 1 piece");
  await bench.retype("priority", "priority none");
  await bench.sees(PLAYED, ["a3xc5"]);
});

scenario("the gallery is searched by board, size and rule", "german", async (bench, page) => {
  await bench.press("Variants");
  for (const [words, titles] of [
    ["hexagonal", ["HexDame"]],
    ["9 x 9 alquerque", ["Kharbaga", "Peralikatuma", "Srand", "Zamma"]],
    ["in-line", ["Dameo"]],
  ]) {
    await page.fill("#gallery-search", words);
    await bench.sees("#cards h4", titles);
  }
  await bench.says("#cards h3", "Turkish");
});

scenario("Ctrl-Space inside a word offers every value, and replaces the word", "english", async (bench, page) => {
  await bench.retype("first", "first black");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "Control+Space"]) await page.keyboard.press(key);
  await bench.sees(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) .cm-completionLabel", [
    "white",
    "black",
  ]);
  await page.locator(".cm-completionLabel", { hasText: "white" }).click();
  await bench.says(".cm-line", /^first white$/);
  await bench.says("#status", "White");
});

scenario("a line that is deleted is shown as inherited", "brazilian", async (bench, page) => {
  await page.locator("#inherited").waitFor({ state: "hidden" });
  await bench.retype("priority", " ");
  await bench.says("#inherited:not([hidden]) summary", "capture priority most-pieces");
});

scenario("a message names squares as the board does", "english", async (bench) => {
  await bench.play("11-15");
  await bench.retype("first", "first white");
  await bench.says("#message", "11-15");
});

onServer("an edit that is made while the server is down is applied when it is back", "german", async (bench) => {
  await bench.host.stop();
  await bench.retype("setup", "setup rows 1");
  await bench.says("#banner", "not answering");
  bench.host = await bench.host.startAgain();
  await bench.counts(".piece", 8);
  await bench.sees("#banner", [""]);
});

scenario("other rules open at their first line", "english", async (bench, page) => {
  const scroller = page.locator(".cm-scroller");
  await bench.write("Long", `extends english${"\n#".repeat(200)}`);
  await page.waitForFunction(() => document.querySelector(".cm-scroller").scrollTop > 0);
  await bench.startFrom("thai");
  assert.equal(await scroller.evaluate((it) => it.scrollTop), 0);
});

scenario("typing narrows a list that Ctrl-Space has opened", "english", async (bench, page) => {
  const offered = ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) .cm-completionLabel";
  await bench.retype("first", "first black");
  for (const key of [...Array(5).fill("ArrowLeft"), "Control+Space"]) await page.keyboard.press(key);
  await bench.sees(offered, ["white", "black"]);
  await page.keyboard.type("w");
  await bench.sees(offered, ["white"]);
  await page.locator(offered).click();
  await bench.says(".cm-line", /^first white$/);

  await bench.retype("first", "first ");
  await page.keyboard.press("Control+Space");
  await bench.counts(offered, 2);
  await page.keyboard.type("black", { delay: 150 });
  await bench.sees(offered, ["black"]);
});
