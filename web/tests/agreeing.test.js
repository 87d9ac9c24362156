// Each job gives what the binary's own command does, in the server and in wasm alike.

import assert from "node:assert/strict";
import { PLAYED } from "./bench.js";
import { onSite, scenario } from "./harness.js";
import { command } from "./hosts.js";

const THREE_SHORT = "B:W21-29:B1-12";
/** The file that the command reads, and the page's draft, both have these rules. */
async function useRules(bench, rules) {
  await bench.write("Mine", rules);
  await bench.seatTwoPeople();
  return { "Mine.rules": `variant "Mine"\n${rules}` };
}

async function setFen(bench, fen, pieces) {
  await bench.tab("Position");
  await bench.page.fill("#fen", fen);
  await bench.press("Set");
  await bench.counts(".piece", pieces);
}

async function selfplay(bench, { games, white, black, draws, unfinished, mean_plies }, depth) {
  await bench.tab("Measure");
  await bench.page.fill("#game-total", String(games));
  await bench.page.fill("#engine-depth", String(depth));
  await bench.press("Selfplay");
  await bench.says("#measures th", `${games} games`);
  const figures = await bench.page.locator("#measures td:nth-child(2)").allTextContents();
  assert.deepEqual(figures.slice(0, 4).map(Number), [white, black, draws, unfinished]);
  assert.equal(figures[6], mean_plies.toFixed(0));
}

// Built-in weights, the hand-crafted evaluation on two words, and columns.
for (const [variant, games, depth] of [
  ["english", 200, 4],
  ["canadian", 3, 2],
  ["lasca", 20, 3],
]) {
  scenario(`selfplay plays the binary's games of ${variant}`, variant, (bench) =>
    selfplay(bench, command(["selfplay", variant, "--games", games, "--depth", depth]), depth),
  );
}

scenario("selfplay starts from the board, unless it is told otherwise", "english", async (bench, page) => {
  await setFen(bench, THREE_SHORT, 21);
  await selfplay(bench, command(["selfplay", "english", "--games", 20, "--depth", 2, "--fen", THREE_SHORT]), 2);
  await bench.says("#measures", "From the position B:W21,");
  await page.selectOption("#measure-from", "start");
  await selfplay(bench, command(["selfplay", "english", "--games", 21, "--depth", 2]), 2);
  await bench.says("#measures", "From the start");
});

// Its proof takes long, and `serve` judges with the command's own code.
onSite("Judge gives the command's verdict on the board's position", "english", async (bench, page) => {
  const files = await useRules(bench, "extends english");
  await setFen(bench, THREE_SHORT, 21);
  await bench.tab("Measure");
  await page.fill("#judge-depth", "2");
  await bench.press("Judge");
  const { sentences, favours } = command(["judge", "Mine.rules", "--depth", 2, "--fen", THREE_SHORT], files);
  assert.equal(favours, "black");
  await page.locator("#measure-panel .job").waitFor({ state: "hidden", timeout: 120_000 });
  const plain = sentences.map((sentence) => sentence.replaceAll("`", "").replaceAll("Mine.rules", "Mine"));
  await bench.sees("#measures p:not(:first-child)", plain);
});

scenario("Solve gives the command's line", "english", async (bench, page) => {
  const fen = "W:WK18,K19:BK5";
  await setFen(bench, fen, 3);
  await bench.tab("Analyse");
  await bench.press("Solve this position");
  const { plies, line } = command(["solve", "english", "--fen", fen]);
  await bench.sees("#solution .verdict", [`White to move: win in ${plies} plies.`]);
  assert.deepEqual(await page.locator("#solution .key .move").allTextContents(), line);
});

scenario("Analyse gives the command's scores, and goes by the recorded result", "english", async (bench, page) => {
  const pdn = '[GameType "21"] 1. 12-16 22-18 2. 10-15 0-1';
  await bench.readPdn(pdn);
  await bench.counts(PLAYED, 3);
  await bench.tab("Analyse");
  await bench.press("Analyse this game");
  const { moves, loser, lost_at } = command(["analyse", "game.pdn"], { "game.pdn": pdn });
  assert.deepEqual([loser, lost_at], ["black", 2]);
  await bench.sees("#review .verdict", [`Black lost the game at 2. 10-15${moves[2].mark}`]);
  const titles = await page.locator(".graph .target title").allTextContents();
  const scores = titles.map((title) => Math.round(100 * Number(title.split(": ")[1])));
  assert.deepEqual(
    scores,
    moves.map(({ score }) => score),
  );

  await bench.play("24-20");
  await bench.tab("Analyse");
  await bench.says(".stale-mark:not([hidden])", "The game has gone on");
});

scenario("a game that starts in the middle keeps its move numbers", "english", async (bench) => {
  const pdn = '[GameType "21"] [FEN "B:W21,22,30,31:B1,2,9,10"] 23. 9-13 30-26 24. 13-17 22x13 0-1';
  await bench.readPdn(pdn);
  await bench.sees("#move-list > span", ["23.", "24."]);
  const visitor = await bench.newTab(await bench.shareLink());
  await visitor.tab("Analyse");
  await visitor.press("Analyse this game");
  const { moves } = command(["analyse", "game.pdn"], { "game.pdn": pdn });
  const errors = moves.filter(({ mark }) => mark).map(({ number, text, mark }) => `${number} ${text}${mark}`);
  assert.ok(errors.length > 0);
  await visitor.sees("#review .error button", errors);
  await visitor.tab("Position");
  assert.match((await visitor.download("Download it")).text, /23\. 9-13 30-26 24\./);
});

scenario("Compare finds the command's witness, where that takes random games", "frysk", async (bench) => {
  const files = await useRules(bench, "extends frysk; king { streak 4 }");
  await bench.tab("Compare");
  await bench.press("Compare");
  await bench.sees("#comparison .move", command(["diff", "Mine.rules", "frysk"], files).witness.line);
});

scenario("the tools say so while they go by other rules than the text", "german", async (bench, page) => {
  await bench.retype("goal", "goal fun");
  await page.locator("#last-valid").waitFor();
  await bench.retype("goal", "goal giveaway");
  await page.locator("#last-valid").waitFor({ state: "hidden" });
});
