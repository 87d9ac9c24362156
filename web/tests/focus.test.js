// The keyboard keeps its place when what it is on goes away.

import { PLAYED } from "./bench.js";
import { scenario } from "./harness.js";

async function enter(page, name) {
  await page.getByRole("button", { name, exact: true }).press("Enter");
}

scenario("the focus stays on Undo, and goes to the board from a set-up", "german", async (bench, page) => {
  await bench.play("c3-d4");
  await enter(page, "Undo");
  await bench.counts("#undo[aria-disabled=true]:focus", 1);
  await bench.tab("Position");
  for (const end of ["Cancel", "Play from here"]) {
    await enter(page, "Set up a position on the board");
    await enter(page, end);
    await bench.counts("#board .square:focus", 1);
  }
  await bench.tab("Moves");
  await enter(page, "c3-d4");
  await bench.counts("#legal-moves:focus", 1);
});

scenario("the focus stays on an error's button, and near a Cancel that has gone", "english", async (bench, page) => {
  await bench.readPdn('[GameType "21"] 1. 12-16 22-18 2. 10-15 *');
  await bench.counts(PLAYED, 3);
  await bench.tab("Analyse");
  await bench.press("Analyse this game");
  await page.locator("#review .error button").last().press("Enter");
  await bench.counts("#review .error[aria-current=true] button:focus", 1);
  await bench.press("Solve this position");
  await enter(page, "Cancel");
  await bench.counts("#analyse-panel:focus", 1);
});
