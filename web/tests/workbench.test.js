// The workbench, end to end, as a person uses it.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, open } from "./harness.js";

const LEGAL = "#legal-moves button";
const PLAYED = "#move-list button";
const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "workbench-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

function scenario(name, variant, steps, options) {
  test(name, async () => {
    const bench = await open(browser, variant, options);
    try {
      await steps(bench, bench.page);
      assert.deepEqual(bench.faults, []);
    } finally {
      await bench.close();
    }
  });
}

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

scenario("an ambiguous capture is chosen step by step", "german", async (bench) => {
  await bench.setUp("W:We1:Bd2,f2,d4,f4");
  await bench.click("e1", "e5");
  await bench.says("#status", "Several captures end there");
  await bench.click("g3");
  await bench.sees(PLAYED, ["e1xg3xe5"]);
});

scenario("a square that is a step of one capture and the end of another plays neither", "thai", async (bench) => {
  await bench.setUp("W:WKd4:BKe3,Kf4,Kh4,Kc5,Kc7");
  await bench.square("d4").dragTo(bench.square("f2"));
  await bench.says("#status", "Choose the next jump");
  await bench.sees(PLAYED, []);
});

scenario("earlier games come back with their rules, whatever another tab does", "german", async (bench, page) => {
  await page.selectOption("#opponent", "none");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await bench.click("c3", "d4");
  await bench.sees(PLAYED, ["c3-d4"]);
  await other.getByRole("button", { name: "Flip" }).click();
  await page.reload();
  await bench.sees(PLAYED, ["c3-d4"]);
  await bench.press("Variants");
  await bench.press("Start from International draughts");
  await bench.sees("#title", ["My International draughts"]);
  await bench.press("New game");
  await page.getByText("Earlier games").click();
  await bench.press("My German draughts, 1 ply");
  await bench.sees(PLAYED, ["c3-d4"]);
});

scenario("the game goes on after a request is lost", "german", async (bench, page) => {
  await page.route("**/api/think", (route) => route.abort(), { times: 1 });
  await bench.click("c3", "d4");
  await bench.says("#banner", "not answering");
  await page.locator(PLAYED).nth(1).waitFor();
});

scenario("an optional capture can stop early", "german", async (bench) => {
  await bench.retype("continuation", "continuation optional");
  await bench.setUp("W:Wa3:Bb4,d6");
  await bench.sees(LEGAL, ["a3xc5", "a3xe7"]);
  await bench.click("a3", "c5", "c5");
  await bench.sees(PLAYED, ["a3xc5"]);
});

scenario("an illegal move is explained, and its rule lit up", "brazilian", async (bench) => {
  await bench.setUp("W:Wa3,g3:Bb4,f4,f6");
  await bench.square("a3").dragTo(bench.square("c5"));
  await bench.says("#message", "a3xc5 takes 1 piece, but g3xe5xg7 takes 2");
  await bench.says(".deciding-line", "most-pieces");
  await bench.square("g3").dragTo(bench.square("g7"));
  await bench.sees(PLAYED, ["g3xg7"]);
});

scenario("a whole game against the engine ends with its rule", "german", async (bench, page) => {
  await page.locator("#status", { hasText: "to move" }).waitFor();
  while (!(await page.locator("#status.result").count())) {
    const plies = await page.locator(PLAYED).count();
    await page.locator(".square.movable").first().click();
    while (await page.locator(".square.target").count())
      await page
        .locator(".square.target")
        .first()
        .click({ timeout: 500 })
        .catch(() => {});
    await page
      .locator(PLAYED)
      .nth(plies + 1)
      .or(page.locator("#status.result"))
      .first()
      .waitFor();
  }
  await bench.sees("#status", ["Black wins: White has no move."]);
  await bench.press("Undo");
  await bench.says("#status", "White to move");
});

scenario("the draft and the game survive a reload, even while the draft is broken", "german", async (bench, page) => {
  await bench.retype("setup", "setup rows 1");
  await page.selectOption("#opponent", "none");
  await bench.sees(LEGAL, ["a1-b2", "c1-b2", "c1-d2", "e1-d2", "e1-f2", "g1-f2", "g1-h2"]);
  await bench.click("a1", "b2");
  await bench.sees(PLAYED, ["a1-b2"]);
  await bench.retype("goal", "goal fun");
  await page.reload();
  await bench.sees(".cm-lintRange-error", ["fun"]);
  await bench.sees(PLAYED, ["a1-b2"]);
  assert.equal(await page.locator(".piece").count(), 8);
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

scenario("the keyboard alone makes a move", "german", async (bench, page) => {
  await page.selectOption("#opponent", "none");
  await bench.says("#status", "to move");
  await bench.square("c3").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key, { delay: 50 });
  await bench.sees(PLAYED, ["c3-d4"]);
  await page.fill("#move-text", "ba5");
  await page.keyboard.press("Enter");
  await bench.sees(PLAYED, ["c3-d4", "b6-a5"]);
});

scenario("the gallery starts another variant, and keeps the draft", "german", async (bench, page) => {
  await bench.retype("variant", 'variant "<img src=x> game"');
  await bench.sees("#title", ["<img src=x> game"]);
  await bench.press("Variants");
  await bench.press("Start from Turkish draughts");
  await bench.sees("#title", ["My Turkish draughts"]);
  await bench.press("Variants");
  await bench.press("<img src=x> game");
  await bench.sees("#title", ["<img src=x> game"]);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

scenario("a position is set up on the board", "german", async (bench, page) => {
  await bench.tab("Position");
  await bench.press("Set up a position on the board");
  await bench.says("#status", "Choose a square");
  await bench.press("Clear");
  await bench.click("b8");
  await page.reload();
  await bench.says("#status", "Choose a square");
  await bench.press("Play from here");
  await bench.says("#message", "crowning zone");
  await page.selectOption("#brush", "black king");
  await bench.click("b8");
  await page.selectOption("#brush", "white man");
  await bench.click("a1");
  await bench.press("Play from here");
  await bench.sees(LEGAL, ["a1-b2"]);
});

scenario("PDN comes in with its rules and comments, and goes out again", "german", async (bench, page) => {
  await bench.tab("Position");
  await page.fill("#pdn", '[White "Ann"] [GameType "21"] 1. 11-15 {<b>bold</b>} 22-18 *');
  await bench.press("Read this text");
  await bench.sees(PLAYED, ["11-15", "22-18"]);
  await bench.sees("#move-list .comment", ["<b>bold</b> "]);
  const [download] = await Promise.all([page.waitForEvent("download"), bench.press("Download it")]);
  assert.match(
    readFileSync(await download.path(), "utf8"),
    /\[White "Ann"\].*1\. 11-15 \{<b>bold<\/b>\} 1\.\.\. 22-18 \*/s,
  );
});

scenario("a witness against the parent is put on the board", "german", async (bench, page) => {
  await bench.retype("priority", "priority most-pieces");
  await bench.says("#rules-panel", "the most pieces");
  await bench.tab("Compare");
  await bench.press("Compare");
  await bench.says("#comparison", "Only German draughts allows");
  await page.locator(".arrows .theirs").first().waitFor({ state: "attached" });
  assert.equal(await page.locator(PLAYED).count(), 5);
});

scenario("perft and selfplay run in the background, and can be cancelled", "german", async (bench, page) => {
  await bench.tab("Measure");
  await page.fill("#perft-depth", "20");
  await bench.press("Perft");
  await bench.says("#measures", "179,740");
  await bench.press("Cancel");
  await bench.says("#measures", "cancelled");
  await page.fill("#games", "10");
  await page.fill("#engine-depth", "2");
  await bench.press("Selfplay");
  await bench.says("#measures", "10 games");
  assert.ok((await page.locator(".chart rect").count()) > 1);
});

scenario("without a file, Save downloads", "thai", async (bench, page) => {
  const [download] = await Promise.all([page.waitForEvent("download"), bench.press("Save")]);
  assert.equal(download.suggestedFilename(), "my-thai-draughts.rules");
  assert.match(readFileSync(await download.path(), "utf8"), /^extends thai$/m);
});

const file = join(folder, "mine.rules");
writeFileSync(file, 'variant "Mine"\nextends german\n');
scenario("a file is saved only on request, and never over a change", file, async (bench) => {
  await bench.retype("variant", 'variant "Ours"');
  await bench.sees("#title", ["Ours"]);
  assert.match(readFileSync(file, "utf8"), /Mine/);
  await bench.press("Save");
  await bench.sees("#draft-state", ["Saved"]);
  assert.match(readFileSync(file, "utf8"), /Ours/);
  writeFileSync(file, 'variant "Theirs"\nextends german\n');
  await bench.press("Save");
  await bench.says("#conflict", "has changed on disk");
  await bench.press("Load the file");
  await bench.sees("#title", ["Theirs"]);
});

const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, reducedMotion: "no-preference" };
scenario(
  "it fits a phone, and takes taps",
  "canadian",
  async (bench, page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await bench.square("a5").tap();
    await bench.square("b6").tap();
    await page.locator(PLAYED).nth(1).waitFor();
  },
  phone,
);

scenario("a hexagon is played by click, drag and key", "hexdame", async (bench, page) => {
  await page.selectOption("#opponent", "none");
  await bench.says("#status", "to move");
  assert.equal(await page.locator(".square").count(), 61);
  await bench.click("a4", "a5");
  await bench.sees(PLAYED, ["a4-a5"]);
  await bench.square("i6").dragTo(bench.square("i5"));
  await bench.sees(PLAYED, ["a4-a5", "i6-i5"]);
  await bench.square("d4").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key, { delay: 50 });
  await bench.sees(PLAYED, ["a4-a5", "i6-i5", "d4-e5"]);
});

scenario("points are joined by their lines, and holes have none", "fox-and-geese", async (_, page) => {
  assert.deepEqual([await page.locator(".square").count(), await page.locator(".ground line").count()], [33, 72]);
});

scenario("the gallery is searched by board, size and rule", "german", async (bench, page) => {
  await bench.press("Variants");
  for (const [words, titles] of [
    ["hexagonal", ["HexDame"]],
    ["9 x 9 alquerque", ["Srand", "Zamma"]],
    ["in-line", ["Dameo"]],
  ]) {
    await page.fill("#gallery-search", words);
    await bench.sees("#cards h4", titles);
  }
  await bench.says("#cards h3", "Turkish");
});

scenario("a column is set up, read out and jumped", "lasca", async (bench, page) => {
  await page.selectOption("#opponent", "none");
  await bench.tab("Position");
  await bench.press("Set up a position on the board");
  await bench.press("Clear");
  await page.getByLabel("On top of a column").check();
  for (const [brush, square] of [
    ["white king", "d4"],
    ["black man", "d4"],
    ["black man", "a7"],
    ["white man", "c3"],
  ]) {
    await page.selectOption("#brush", brush);
    await bench.click(square);
  }
  assert.equal(await bench.square("d4").getAttribute("aria-label"), "d4, black man on white king");
  await bench.press("Play from here");
  await bench.says("#status", "must capture");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const prisoner = page.locator(".victim .layer.black").waitFor({ state: "attached" });
  await bench.click("c3", "e5");
  await prisoner;
  await bench.sees(".piece .height text", ["2"]);
  assert.equal(await page.inputValue("#fen"), "B:WKd4,e5/b:Ba7");
});
