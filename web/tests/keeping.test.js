// Nothing that was typed or played is lost.

import assert from "node:assert/strict";
import { LEGAL, PLAYED } from "./bench.js";
import { scenario } from "./harness.js";

scenario("the draft and the game survive a reload, even while the draft is broken", "german", async (bench, page) => {
  await bench.retype("setup", "setup rows 1");
  await bench.seatTwoPeople();
  await bench.sees(LEGAL, ["a1-b2", "c1-b2", "c1-d2", "e1-d2", "e1-f2", "g1-f2", "g1-h2"]);
  await bench.click("a1", "b2");
  await bench.sees(PLAYED, ["a1-b2"]);
  await bench.retype("goal", "goal fun");
  await bench.reload();
  await bench.sees(".cm-lintRange-error", ["fun"]);
  await bench.sees(PLAYED, ["a1-b2"]);
  assert.equal(await page.locator(".piece").count(), 8);
});

scenario("without a file, the draft is downloaded", "thai", async (bench) => {
  const { name, text } = await bench.download("Download");
  assert.equal(name, "my-thai-draughts.rules");
  assert.match(text, /^extends thai$/m);
});

scenario("the gallery starts another variant, and keeps the draft", "german", async (bench, page) => {
  await bench.rename("<img src=x> game");
  await bench.startFrom("turkish");
  await bench.use("#drafts", "<img src=x> game");
  await bench.sees("#title", ["<img src=x> game"]);
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

scenario("games with the same moves under other rules are kept apart, and told apart", "german", async (bench) => {
  await bench.play("c3-d4");
  await bench.retype("priority", "priority most-pieces");
  await bench.says("#rules-panel", "the most pieces");
  await bench.play("b6-a5");
  await bench.press("New game");
  await bench.play("c3-d4");
  const titles = ["1 ply", "2 plies", "1 ply"].map((length) => `My German draughts, ${length}`);
  assert.deepEqual(await bench.kept("#games"), titles);
  await bench.use("#games", /1\. c3-d4.*unchanged/);
  await bench.says(".cm-line", "priority none");
  await bench.sees(PLAYED, ["c3-d4"]);
  await bench.use("#drafts", "capture.priority most-pieces");
  await bench.says(".cm-line", "priority most-pieces");
});

scenario("Undo erases nothing, and a branch keeps the ending that it leaves", "german", async (bench) => {
  const moves = ["c3-d4", "b6-a5", "g3-h4", "h6-g5"];
  await bench.play(...moves);
  for (const current of [["g3-h4"], ["b6-a5"], ["c3-d4"], []]) {
    await bench.press("Undo");
    await bench.sees("#move-list [aria-current=true]", current);
  }
  await bench.reload();
  await bench.sees(PLAYED, moves);
  await bench.press("Redo");
  await bench.sees("#move-list [aria-current=true]", ["c3-d4"]);
  await bench.play("b6-a5", "g3-h4", "f6-g5");
  assert.equal((await bench.kept("#games")).length, 2);
  await bench.use("#games", "h6-g5");
  await bench.sees(PLAYED, moves);
});

scenario("two tabs keep both their drafts and games, and push out no older ones", "german", async (bench) => {
  await bench.rename("Old");
  await bench.startFrom("german");
  await bench.rename("Shared");
  await bench.play("c3-d4");
  const other = await bench.newTab();
  await other.sees(PLAYED, ["c3-d4"]);
  for (const round of [1, 2]) {
    await bench.rename(`One ${round}`);
    await other.rename(`Two ${round}`);
  }
  await bench.play("b6-a5");
  await other.play("h6-g5");
  assert.deepEqual(await bench.kept("#drafts"), ["Two 2", "One 2", "Old"]);
  for (const [tab, title, reply] of [
    [bench, "One 2", "b6-a5"],
    [other, "Two 2", "h6-g5"],
  ]) {
    await tab.reload();
    await tab.sees("#title", [title]);
    await tab.sees(PLAYED, ["c3-d4", reply]);
  }
});

scenario("a write that races with another tab's is stored again", "german", async (bench) => {
  await bench.rename("Mine");
  const other = await bench.newTab();
  await other.page.evaluate(() => {
    const key = Object.keys(localStorage).find((it) => it.startsWith("draughtsman-2:draft:"));
    const draft = JSON.parse(localStorage[key]);
    localStorage[key] = JSON.stringify({ ...draft, title: "Theirs", revision: "a rival of the same basis" });
  });
  await bench.page.waitForFunction(() => Object.keys(localStorage).filter((it) => it.includes(":draft:")).length === 2);
  assert.deepEqual((await bench.kept("#drafts")).sort(), ["Mine", "Theirs"]);
});

scenario("text that is pasted over stays in the draft's history", "german", async (bench, page) => {
  await bench.rename("Careful");
  await bench.write("Careless", "extends thai");
  await bench.press("My work");
  await page.getByText("earlier version").click();
  await page.locator("#drafts li button").first().click();
  await bench.sees("#title", ["Careful"]);
});

scenario("a full storage is told of, and deleting makes room for what waited", "german", async (bench, page) => {
  await bench.write("Bulky", `extends german\n#${"x".repeat(20_000)}`);
  await bench.startFrom("thai");
  await bench.fillStorage();
  await bench.rename("Waiting");
  await bench.says("#banner", "not keeping your work");
  page.once("dialog", (question) => question.accept());
  await bench.use("#drafts", "Bulky", "Delete");
  await bench.sees("#banner", [""]);
  await (await bench.newTab()).sees("#title", ["Waiting"]);
});

scenario("the page works where storage is turned off", "english", async (bench, page) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await bench.reload();
  await bench.play("11-15");
  await bench.says("#banner", "not keeping your work");
  assert.equal((await bench.kept("#games")).length, 1);
});
