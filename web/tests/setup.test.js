// Setting up a position.

import assert from "node:assert/strict";
import { LEGAL, PHONE, PLAYED } from "./bench.js";
import { onServer, scenario } from "./harness.js";

const BEGIN = "Set up a position on the board";
const TWO_MEN = "W:Wc3,e3:B";

async function placeTwoMen(bench) {
  await bench.tab("Position");
  await bench.press(BEGIN);
  await bench.press("Clear");
  await bench.click("c3", "e3");
  await bench.holds("#fen", TWO_MEN);
}

scenario("a position is set up on the board", "german", async (bench, page) => {
  await bench.tab("Position");
  await bench.press("Set up a position on the board");
  await bench.says("#status", "Choose a square");
  await bench.press("Clear");
  await bench.click("b8");
  await bench.reload();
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

scenario("a column is set up, read out and jumped", "lasca", async (bench, page) => {
  await bench.seatTwoPeople();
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
  // The prisoner is on its way for a moment only.
  await page.evaluate(() => {
    const note = () => document.querySelector(".victim .layer.black") && document.body.classList.add("saw-prisoner");
    new MutationObserver(note).observe(document.querySelector(".pieces"), { childList: true });
  });
  await bench.click("c3", "e5");
  await bench.counts(".saw-prisoner", 1);
  await bench.sees(".piece .height text", ["2"]);
  assert.equal(await page.inputValue("#fen"), "B:WKd4,e5/b:Ba7");
});

scenario("the FEN box and Perft follow a set-up, and the engine waits after it", "english", async (bench, page) => {
  await bench.tab("Position");
  await bench.press("Set up a position on the board");
  await bench.press("Clear");
  await bench.click("c3");
  await page.selectOption("#brush", "black king");
  await bench.click("h8");
  await page.selectOption("#setup-side", "white");
  await bench.holds("#fen", "W:W22:BK4");
  await bench.tab("Measure");
  await page.fill("#perft-depth", "1");
  await bench.press("Perft");
  await bench.sees("#measures td:nth-child(2)", ["2"]);
  await bench.press("Play from here");
  await bench.sees("#pause", ["Play on"]);
  await bench.holds("#fen", "W:W22:BK4");
});

scenario("a set-up has its own Undo, which outlasts a reload, and hides the game's", "german", async (bench, page) => {
  await bench.play("c3-d4", "b6-a5");
  await placeTwoMen(bench);
  assert.equal(await page.locator("#controls").isVisible(), false);
  await bench.press(BEGIN);
  await bench.press("Clear");
  await bench.reload();
  await bench.press("Undo");
  await bench.holds("#fen", TWO_MEN);
  await page.keyboard.press("ControlOrMeta+z");
  await bench.holds("#fen", "W:Wc3:B");
  await bench.press("Redo");
  await page.selectOption("#brush", "remove");
  await bench.click("c3");
  await bench.holds("#fen", "W:We3:B");
  await bench.tab("Moves");
  await page.locator(PLAYED).first().click();
  await bench.says("#message", "Finish or cancel");
  await bench.press("Cancel");
  await bench.sees("#move-list [aria-current=true]", ["b6-a5"]);
});

scenario("whatever closes a set-up leaves it under My work", "german", async (bench, page) => {
  await bench.write("Other", "extends thai");
  const link = await bench.shareLink();
  await bench.startFrom("german");
  await placeTwoMen(bench);
  await bench.tab("Compare");
  await page.selectOption("#other", "brazilian");
  await bench.press("Compare");
  await page.locator(".diagram").waitFor();
  await bench.counts("#board .piece", 2);
  for (const close of [
    () => bench.press("Play from this position"),
    () => bench.press("Cancel"),
    () => bench.startFrom("turkish"),
    () => bench.readPdn('[GameType "21"] 1. 11-15 *'),
    () => page.evaluate((hash) => Object.assign(location, { hash }) && null, new URL(link).hash),
  ]) {
    await close();
    await bench.says("#message", "Your set-up is kept");
    await bench.use("#setups", TWO_MEN);
    await bench.sees("#title", ["My German draughts"]);
    await bench.holds("#fen", TWO_MEN);
  }
  await page.selectOption("#brush", "black man");
  await bench.click("h6");
  await bench.press("Play from here");
  await bench.counts(LEGAL, 4);
  assert.deepEqual([await bench.kept("#setups"), await bench.kept("#games")], [[], ["My German draughts, 0 plies"]]);
});

scenario("the way back from a link leads to the set-up", "german", async (bench, page) => {
  const link = await bench.shareLink();
  await bench.startFrom("russian");
  await placeTwoMen(bench);
  await page.goto("about:blank");
  await bench.visit(link);
  await bench.sees("#title", ["My German draughts"]);
  await bench.press("Back to it");
  await bench.holds("#fen", TWO_MEN);
});

async function dragsDeleteNothing(bench, page, drag) {
  await placeTwoMen(bench);
  await page.selectOption("#brush", "black king");
  await bench.click("g3");
  const { x, y } = await bench.centre("c3");
  const cell = (await bench.square("c3").boundingBox()).width;
  for (const end of [
    { x, y: y - cell },
    { x, y: y + 3.2 * cell },
  ]) {
    await drag({ x, y }, end);
    assert.deepEqual([await page.inputValue("#fen"), await bench.centre("c3")], ["W:Wc3,e3:BKg3", { x, y }]);
  }
  await drag({ x, y }, await bench.centre("d4"));
  await bench.holds("#fen", "W:We3,d4:BKg3");
  await drag(await bench.centre("g3"), await bench.centre("e3"));
  await bench.holds("#fen", "W:Wg3,d4:BKe3");
}

scenario("a mouse's drag moves or swaps pieces, and deletes none", "german", (bench, page) =>
  dragsDeleteNothing(bench, page, async (from, to) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
  }),
);

async function fingerDeletesNothing(bench, page) {
  await dragsDeleteNothing(bench, page, (from, to) => bench.swipe(from, to));
  await bench.swipe(await bench.centre("d4"), await bench.centre("f6"), "touchCancel");
  await bench.square("a1").tap();
  await bench.holds("#fen", "W:Wg3,d4:BKa1,Ke3");
}

scenario(
  "a finger's drag does the same, and one that is broken off does nothing",
  "german",
  fingerDeletesNothing,
  PHONE,
);

scenario("kings are offered only to a side that can have them", "german", async (bench, page) => {
  await placeTwoMen(bench);
  await page.selectOption("#brush", "black king");
  await bench.click("h6");
  await bench.retype("timing", "promotion { timing never }");
  await bench.sees("#brush option", ["White man", "Black man", "Remove"]);
  await bench.press("Play from here");
  await bench.says("#message", "Black has no kings");
});

scenario("what is solved of a set-up holds for its game, on a numbered board too", "english", async (bench, page) => {
  await bench.tab("Position");
  await bench.press(BEGIN);
  await bench.press("Clear");
  await bench.click("c3");
  await page.selectOption("#brush", "black man");
  await bench.click("d4", "f8");
  await bench.holds("#fen", "B:W22:B3,18");
  await bench.tab("Analyse");
  await bench.press("Solve this position");
  await bench.says("#solution", "win in 1 ply");
  await bench.press("Play from here");
  await bench.press("Play 18x25");
  await bench.says("#status", "Black wins");
});

scenario("a set-up that is no position yet is not shared, written or measured", "german", async (bench) => {
  await placeTwoMen(bench);
  await bench.click("b8");
  for (const [tab, action] of [
    ["Position", "Share"],
    ["Position", "Write my game here"],
    ["Measure", "Perft"],
  ]) {
    await bench.tab(tab);
    await bench.press(action);
    await bench.says("#message", "do not allow this set-up yet: White's man on b8");
    await bench.press("Dismiss");
  }
});

scenario(
  "a job starts from what the board shows, where the rules forbid the game's start",
  "german",
  async (bench, page) => {
    await bench.setUp("W:Wd4:Bh8");
    await bench.retype("goal", "holes d4");
    await bench.counts(".piece", 24);
    await bench.tab("Measure");
    await page.fill("#perft-depth", "1");
    await bench.press("Perft");
    await bench.sees("#measures td:nth-child(2)", ["5"]);
  },
);

onServer("a set-up that is made while the server is away has its rules", "german", async (bench) => {
  await bench.host.stop();
  await placeTwoMen(bench);
  await bench.press("Cancel");
  assert.deepEqual(await bench.kept("#setups"), ["My German draughts, 2 pieces"]);
});
