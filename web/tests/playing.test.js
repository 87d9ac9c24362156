// Making moves.

import assert from "node:assert/strict";
import { LEGAL, PHONE, PLAYED } from "./bench.js";
import { onServer, onSite, scenario } from "./harness.js";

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

scenario("the keyboard alone makes a move", "german", async (bench, page) => {
  await bench.seatTwoPeople();
  await bench.square("c3").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key, { delay: 50 });
  await bench.sees(PLAYED, ["c3-d4"]);
  await page.fill("#move-text", "ba5");
  await page.keyboard.press("Enter");
  await bench.sees(PLAYED, ["c3-d4", "b6-a5"]);
});

scenario("a hexagon is played by click, drag and key", "hexdame", async (bench, page) => {
  await bench.seatTwoPeople();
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
  const stepsAlong = (lines) =>
    lines.flatMap(({ points }) => {
      const [first, ...rest] = [...points];
      return rest.map((to, index) => {
        const from = rest[index - 1] ?? first;
        return Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
      });
    });
  const steps = await page.locator(".ground polyline").evaluateAll(stepsAlong);
  assert.deepEqual([await page.locator(".square").count(), Math.round(steps.reduce((sum, it) => sum + it))], [33, 72]);
});

onServer("the game goes on after a request is lost", "german", async (bench, page) => {
  await page.route("**/api/think", (route) => route.abort(), { times: 1 });
  await bench.click("c3", "d4");
  await bench.says("#banner", "not answering");
  await page.locator(PLAYED).nth(1).waitFor();
});

scenario("a second click lets go of a king that could capture in a circle", "german", async (bench) => {
  await bench.setUp("W:WKe1:Bd2,f2,d4,f4");
  await bench.click("e1");
  await bench.counts(".square.selected", 1);
  await bench.click("e1");
  await bench.counts(".square.selected", 0);
  await bench.click("e1", "c3");
  await bench.counts(PLAYED, 1);
  await bench.counts(".piece", 1);
});

scenario("a double click on a legal move plays that move alone", "german", async (bench, page) => {
  await bench.seatTwoPeople();
  await page.locator(LEGAL).first().click();
  await bench.counts(PLAYED, 1);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await bench.play("h6-g5");
  await bench.sees(PLAYED, ["a3-b4", "h6-g5"]);
});

scenario("a move onto a light square is answered", "german", async (bench, page) => {
  await bench.click("c3");
  const { x, y, width } = await bench.square("c3").boundingBox();
  await page.mouse.click(x + width / 2, y - width / 2);
  await bench.says("#message", "dark squares only");
  await bench.press("Dismiss");
  await bench.square("c3").hover();
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y - width / 2);
  await page.mouse.up();
  await bench.says("#message", "dark squares only");
});

scenario(
  "a move that is typed in the engine's turn is answered, and kept in its box",
  "german",
  async (bench, page) => {
    // The engine's reply waits for a timer.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await bench.click("c3", "d4");
    await page.fill("#move-text", "b2-c3");
    await page.keyboard.press("Enter");
    await bench.says("#message", "the engine's turn");
    assert.equal(await page.inputValue("#move-text"), "b2-c3");
  },
);

async function recoversFromFailure(bench, page) {
  await bench.click("c3", "d4");
  await bench.says("#message", "The engine could not move");
  await bench.says("#status", "Black to move");
  await bench.press("Play on");
  await page.locator(PLAYED).nth(1).waitFor();
}

onServer("an engine that fails stops thinking", "german", async (bench, page) => {
  await page.route("**/api/think", (route) => route.fulfill({ status: 500 }), { times: 1 });
  await recoversFromFailure(bench, page);
});

onSite("an engine that fails stops thinking", "german", async (bench, page) => {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      if (order.route !== "think") return post.call(this, order);
      Worker.prototype.postMessage = post;
      // The worker throws at this.
      post.call(this, { ...order, body: null });
    };
  });
  await recoversFromFailure(bench, page);
});

scenario("the engine can be paused while it is watched", "german", async (bench, page) => {
  await page.selectOption("#opponent", "both");
  await page.locator(PLAYED).nth(1).waitFor();
  await bench.press("Pause");
  await bench.sees("#pause", ["Play on"]);
  await bench.says("#status", "to move");
  const plies = await page.locator(PLAYED).count();
  await bench.reload();
  await bench.sees("#pause", ["Play on"]);
  await bench.counts(PLAYED, plies);
  await bench.press("Play on");
  await page.locator(PLAYED).nth(plies).waitFor();
});

async function endsCircle(bench) {
  await bench.setUp("W:We1:Bd2,f2,d4,f4,f6");
  for (const square of ["e1", "c3"]) await bench.square(square).tap();
  await bench.says("#status", "Choose the next jump");
  await bench.square("e1").tap();
  await bench.counts(PLAYED, 1);
  await bench.counts(".piece", 2);
}

scenario("the ring on a capture's own start ends it", "russian", endsCircle, PHONE);

scenario("the engine does not move while the keys pass through the players", "german", async (bench, page) => {
  await page.focus("#opponent");
  for (const [key, button] of [
    ["ArrowDown", "Play on"],
    ["ArrowDown", "Pause"],
    ["ArrowDown", "Play on"],
  ]) {
    await page.keyboard.press(key);
    await bench.sees("#pause", [button]);
    await bench.sees("#status", ["White to move"]);
  }
  await bench.counts(PLAYED, 0);
  await page.keyboard.press("Enter");
  await page.locator(PLAYED).nth(1).waitFor();
});
