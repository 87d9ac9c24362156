// The Design tab explores, finds puzzles and makes a rule sheet, as the binary's own commands do.

import assert from "node:assert/strict";
import { PLAYED } from "./bench.js";
import { scenario } from "./harness.js";
import { command, commandLines } from "./hosts.js";

const finished = (page, results) => page.locator(results).first().waitFor({ timeout: 120_000 });

scenario("Explore ranks as the command does, and opens a candidate's rules", "spanish", async (bench, page) => {
  await bench.tab("Design");
  await page.fill("#vary", "king.landng=behind");
  await page.fill("#explore-games", "40");
  await bench.press("Explore");
  await bench.says("#exploration", "did you mean king.landing?");

  await page.fill("#vary", "king.landing=anywhere,behind\n");
  await bench.press("Explore");
  await finished(page, ".candidate");
  const ranked = commandLines(["explore", "spanish", "--vary", "king.landing=anywhere,behind", "--games", 40]);
  const draws = ranked.map(({ draw_rate }) => `draws ${(100 * draw_rate.value).toFixed(0)}%`);
  const shown = await page.locator(".candidate .quiet").allTextContents();
  assert.deepEqual(
    shown.map((text) => text.match(/draws \d+%/)[0]),
    draws,
  );
  assert.ok(await page.locator("#exploration img").evaluate((image) => image.decode().then(() => image.naturalWidth)));

  await bench.reload();
  await page.getByRole("button", { name: "Open the rules of number 1" }).click();
  await bench.says("#title", "Spanish draughts 1");
  await bench.says("#editor", "landing behind");
});

scenario("Puzzles are the command's, and one goes on the board with its solution", "kids", async (bench, page) => {
  await bench.tab("Design");
  await page.fill("#puzzle-count", "1");
  await bench.press("Find");
  await finished(page, "button.puzzle");
  const { fen, line } = command(["puzzles", "kids", "--count", 1]);
  assert.deepEqual(await page.locator("#puzzles .move").allTextContents(), line);
  assert.ok((await bench.download("Download them as PDN")).text.includes(line[0]));

  await page.click("button.puzzle");
  await bench.counts(".piece", fen.match(/[a-f]\d/g).length);
  await bench.tab("Moves");
  await bench.counts(PLAYED, line.length);
});

scenario("Puzzles come from the game on the board, as from a file", "international", async (bench, page) => {
  const game = "1. 32-28 18-23 2. 37-32 12-18 *";
  await bench.readPdn(`[GameType "20"] ${game}`);
  await bench.counts(PLAYED, 4);
  await bench.tab("Design");
  await page.selectOption("#puzzle-source", "board");
  await bench.press("Find");
  await finished(page, "button.puzzle");
  const { line } = command(["puzzles", "international", "game.pdn"], { "game.pdn": game });
  assert.deepEqual(await page.locator("#puzzles .move").allTextContents(), line);
});

scenario("The game on the board is checked as a problem", "russian", async (bench, page) => {
  await bench.readPdn('[GameType "25"] [FEN "W:We1,Kh6:Bb4,g5,a7"] 1. h6:a5 a7-b6 2. a5:c7 *');
  await bench.counts(PLAYED, 3);
  await bench.tab("Design");
  await bench.press("Check this game as a problem");
  await finished(page, "#soundness .verdict");
  await bench.sees("#soundness p", [
    "The problem is unsound: 1. h6:a5 a7-b6 2. a5:c7",
    "Dual: 2. a5:d8 (wins in 1 ply)",
  ]);
});

scenario("The rule sheet has the command's examples, and prints in a tab of its own", "lasca", async (bench, page) => {
  await bench.tab("Design");
  await page.check("#sheet-board");
  await bench.press("Make the sheet");
  await finished(page, "#rule-sheet button");
  assert.match((await bench.download("Download it")).text, /^<!doctype html>/);

  const [sheet] = await Promise.all([page.waitForEvent("popup"), bench.press("Open it to print")]);
  await sheet.locator("section.board svg").waitFor();
  const { rules } = command(["show", "lasca"]);
  const captions = await sheet.locator("section:not(.comparison) .example figcaption").allTextContents();
  assert.deepEqual(
    captions.map((text) => text.replaceAll("\u2060", "")),
    rules.flatMap(({ example }) => example?.caption ?? []),
  );
});
