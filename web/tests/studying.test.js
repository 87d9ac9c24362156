// Measure and Analyse.

import assert from "node:assert/strict";
import { PLAYED } from "./bench.js";
import { scenario } from "./harness.js";

const STALE = ".stale-mark:not([hidden])";

scenario("perft and selfplay run in the background, and can be cancelled", "german", async (bench, page) => {
  await bench.tab("Measure");
  await page.fill("#perft-depth", "20");
  await bench.press("Perft");
  await bench.says("#measures", "179,740");
  await bench.press("Cancel");
  await bench.says("#measures", "cancelled");
  await page.fill("#game-total", "10");
  await page.fill("#engine-depth", "2");
  await bench.press("Selfplay");
  await bench.says("#measures", "10 games");
  assert.ok((await page.locator(".chart rect").count()) > 1);
});

// The site counts with wasm's vectors, which no other test runs.
for (const [variant, depth, leaves] of [
  ["frisian", "7", "540,126"],
  ["russian", "8", "929,899"],
  ["canadian", "6", "584,100"],
  ["bashni", "7", "189,912"],
]) {
  scenario(`perft gives the known count of ${variant}`, variant, async (bench, page) => {
    await bench.tab("Measure");
    await page.fill("#perft-depth", depth);
    await bench.press("Perft");
    await bench.says("#measures", leaves);
  });
}

scenario("Judge and selfplay both tell of a forced win", "english", async (bench, page) => {
  await bench.retype("board ", "board 4 x 6 checkered");
  await bench.retype("setup ", "setup rows 1-2");
  await page.waitForFunction(() => document.querySelectorAll(".piece").length === 8);
  await bench.tab("Measure");
  await page.fill("#judge-seconds", "4");
  await bench.press("Judge");
  await bench.says("#measures", "It is solved: White wins by force");
  await page.fill("#game-total", "2");
  await bench.press("Selfplay");
  await bench.says("#measures .doubt", "White wins by force");
});

scenario(
  "a job goes on after a reload, and its results are marked when they go stale",
  "german",
  async (bench, page) => {
    await bench.seatTwoPeople();
    await bench.tab("Measure");
    await page.fill("#perft-depth", "20");
    await bench.press("Perft");
    await bench.says("#measures", "179,740");
    await bench.reload();
    await bench.press("Cancel");
    await bench.says("#measures", "cancelled");
    await bench.counts(STALE, 0);
    await bench.click("c3", "d4");
    await bench.says(STALE, "The position has changed");
    await bench.press("Undo");
    await bench.counts(STALE, 0);
    await bench.retype("priority", "priority most-pieces");
    await bench.says(STALE, "The rules have changed");
  },
);

scenario("the board is played during a job, and Cancel judges by what there is", "english", async (bench, page) => {
  await bench.tab("Measure");
  await page.fill("#judge-seconds", "600");
  await bench.press("Judge");
  await bench.says("#measures", "Trying for a proof");
  await bench.click("f6", "e5");
  await bench.counts(PLAYED, 2);
  await bench.press("Cancel");
  await bench.says("#measures", "did not solve it");
});

scenario("a solved position shows its best move, all along the line", "german", async (bench, page) => {
  await bench.setUp("W:Wc3,e3:Bd6");
  await bench.tab("Analyse");
  await bench.press("Solve this position");
  await bench.says("#solution", "White to move: win");
  const line = (await page.locator("#solution .key").textContent()).split(/\s/);
  for (const [played, move] of line.entries()) {
    const value = played % 2 === 0 ? "White to move: win" : "Black to move: loss";
    await bench.says("#solution .verdict", `${value} in ${line.length - played} pl`);
    await bench.counts(".arrows .best", 1);
    await bench.press(`Play ${move}`);
  }
  for (const place of ["#status", "#solution .verdict"]) await bench.says(place, "White wins");
  await bench.counts(".arrows .best", 0);
});

scenario("an analysed game has a graph, marks, and the better move on the board", "english", async (bench, page) => {
  await bench.readPdn('[GameType "21"] [FEN "B:W21,22,30,31:B1,2,9,10"] 1. 9-13 30-26 2. 13-17 22x13');
  await bench.counts(PLAYED, 4);
  await bench.tab("Analyse");
  await bench.press("Analyse this game");
  await bench.counts(".graph .target", 4);
  await page.locator("#review .error button").last().click();
  await bench.counts(".arrows .best", 1);
  await bench.counts(".arrows .error", 1);
  await bench.says(PLAYED, "?");
  await bench.press("To the start");
  await bench.counts(".arrows .error", 0);
  const dot = page.locator(".graph circle").last();
  await dot.click();
  await bench.counts(".arrows .error", 1);
  assert.equal(await page.getAttribute(".graph .cursor", "x1"), await dot.getAttribute("cx"));
  await page.locator(".graph .target").first().click();
  await bench.sees("#move-list [aria-current=true]", ["9-13"]);
  await bench.press("New game");
  await bench.says(STALE, "another game");
});

scenario("an analysis that was stored without its graph gets one", "english", async (bench, page) => {
  await bench.readPdn('[GameType "21"] [FEN "B:W21,22,30,31:B1,2,9,10"] 1. 9-13 30-26 2. 13-17 22x13');
  await bench.counts(PLAYED, 4);
  await bench.tab("Analyse");
  await bench.press("Analyse this game");
  await bench.counts(".graph .target", 4);
  const withoutGraph = () => {
    const key = Object.keys(sessionStorage).find((it) => it.endsWith("jobs"));
    const jobs = JSON.parse(sessionStorage.getItem(key));
    if (jobs.review.isRunning) return false;
    delete jobs.review.measures.review.graph;
    sessionStorage.setItem(key, JSON.stringify(jobs));
    return true;
  };
  await page.waitForFunction(withoutGraph);
  await page.reload();
  await bench.counts(".graph .target", 4);
});
