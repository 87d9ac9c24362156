// Positions and games in and out.

import assert from "node:assert/strict";
import { PLAYED } from "./bench.js";
import { scenario } from "./harness.js";

scenario("PDN comes in with its rules and comments, and goes out again", "german", async (bench) => {
  await bench.readPdn('[White "Ann"] [GameType "21"] 1. 11-15 {<b>bold</b>} 22-18 *');
  await bench.sees(PLAYED, ["11-15", "22-18"]);
  await bench.sees("#move-list .comment", ["<b>bold</b> "]);
  assert.match(
    (await bench.download("Download it")).text,
    /\[White "Ann"\].*1\. 11-15 \{<b>bold<\/b>\} 1\.\.\. 22-18 \*/s,
  );
});

scenario("a game shows its players and result, and goes out with its own GameType", "german", async (bench) => {
  await bench.readPdn('[White "Ann"] [Black "Bob"] [Result "1-0"] [GameType "25"] 1. c3-d4 1-0');
  await bench.sees("#players", ["Ann (White) v Bob (Black) · 1-0"]);
  const { text } = await bench.download("Download it");
  assert.match(text, /\[GameType "25/);
  assert.doesNotMatch(text, /Original/);
});

scenario("a game with a bad move goes out with its tags and comments", "german", async (bench) => {
  const pdn = '[Event "Club"]\n[GameType "25"]\n1. c3-d4 {bold} a7-a5 {lost} *\n';
  await bench.readPdn(pdn);
  await bench.says("#message", "The game stops here");
  assert.equal((await bench.download("Download it")).text, pdn);
});

scenario("a bad FEN in the first game leaves the others open", "german", async (bench, page) => {
  await bench.readPdn('[GameType "21"] [FEN "W:W99:B1"] *\n\n[GameType "21"] 1. 11-15 *');
  await bench.says("#message", "Game 1 cannot be read");
  await page.fill("#game-number", "2");
  await page.keyboard.press("Enter");
  await bench.sees(PLAYED, ["11-15"]);
});

scenario("an untagged game finds its variant, and says so", "german", async (bench) => {
  await bench.readPdn("1. 32-28 19-23 2. 28x19 14x23");
  await bench.counts(PLAYED, 4);
  await bench.says("#pdn-note", "it is read under International draughts");
});

scenario("a game past the limit is shown so far, and loses no move", "german", async (bench) => {
  await bench.write("Endless", "extends german; king { move diagonal; capture diagonal }; draw { repetition none }");
  await bench.readPdn(`[FEN "W:WKa1:BKh8"] ${"a1-b2 h8-g7 b2-a1 g7-h8 ".repeat(501)}`);
  await bench.says("#message", "for 2,000 plies");
  await bench.reload();
  await bench.says("#message", "for 2,000 plies");
  await bench.counts(".piece", 2);
  assert.match((await bench.download("Download it")).text, /1002\. b2-a1\s+g7-h8/);
  await bench.press("Play on");
  await bench.sees(PLAYED, []);
  await bench.counts(".piece", 2);
});

scenario("a game that was cut short says so for as long as it is", "german", async (bench) => {
  await bench.readPdn('[GameType "25"] [Result "1-0"] 1. c3-d4 b6-a5 2. a3-a4 1-0');
  await bench.says("#message", "The game stops here");
  await bench.press("One move back");
  await bench.reload();
  await bench.sees("#players", ["1-0 · cut short"]);
  await bench.says("#move-list .comment", /The game stops here: .*a3-a4/);
  await bench.press("To the end");
  await bench.says("#status", "Cut short here");
  await bench.play("a3-b4");
  await bench.sees("#move-list .comment", []);
});

scenario("a game goes out with those who played it, and under rules that it fits", "german", async (bench, page) => {
  await bench.click("c3", "d4");
  await bench.counts(PLAYED, 2);
  await bench.seatTwoPeople();
  const expected = /\[White "human"\]\n\[Black "engine"\].*1\. c3-d4 \w\d-\w\d \*/s;
  assert.match((await bench.downloadKept("#games", "2 plies")).text, expected);
  await bench.retype("setup", "setup rows 1");
  await bench.counts(".piece", 8);
  await page.selectOption("#opponent", "both");
  await bench.tab("Position");
  assert.match((await bench.download("Download it")).text, expected);
  await bench.says("#message", "those that it was played under");
});

scenario("the players and a refused FEN go with their game", "german", async (bench, page) => {
  const start = await page.inputValue("#fen");
  await bench.readPdn('[White "Ann"] [Black "Bob"] 1. c3-d4 *');
  await bench.says("#pdn-note", "Ann");
  await bench.press("To the start");
  await bench.holds("#fen", start);
  await page.fill("#fen", "nonsense");
  await bench.press("Set");
  await bench.counts("#fen[aria-invalid=true]", 1);
  await bench.press("New game");
  await bench.holds("#fen", start);
  await bench.sees("#pdn-note", [""]);
  await bench.counts("#fen[aria-invalid=true]", 0);
});

scenario("moves of one's own do not go out as those of an imported game's players", "german", async (bench) => {
  await bench.readPdn('[White "Ann"] [Black "Bob"] [GameType "25"] 1. c3-d4 b6-a5 1-0');
  await bench.counts(PLAYED, 2);
  await bench.press("One move back");
  await bench.play("h6-g5");
  await bench.sees("#players", ["Played on from Ann (White) v Bob (Black)"]);
  await bench.sees("#pdn-note", [""]);
  await bench.tab("Position");
  const { text } = await bench.download("Download it");
  for (const tag of ['[White "Ann"]', '[Black "human"]', '[OriginalBlack "Bob"]']) assert.ok(text.includes(tag), text);
});
