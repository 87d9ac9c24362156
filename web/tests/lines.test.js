// Hands, hops, approach and withdrawal, and drawn boards.

import assert from "node:assert/strict";
import { PHONE, PLAYED } from "./bench.js";
import { onServer, scenario } from "./harness.js";

const WHITE_HAND = "#board .hand.white";

async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

scenario("a man is placed by a click, a drag or the keyboard", "bagh-chal", async (bench, page) => {
  await bench.seatTwoPeople();
  await bench.click("c3", "a1", "a2");
  await bench.says(WHITE_HAND, "19 in hand");
  await page.locator(WHITE_HAND).dragTo(bench.square("c5"));
  await bench.sees(PLAYED, ["@c3", "a1-a2", "@c5"]);
  await bench.square("a2").focus();
  await type(page, "Enter", "ArrowDown", "Enter");
  await bench.counts(PLAYED, 4);
  await type(page, "ArrowRight", "Enter");
  await bench.sees(PLAYED, ["@c3", "a1-a2", "@c5", "a2-a1", "@b1"]);
});

onServer("a man that may not move yet is explained", "bagh-chal", async (bench) => {
  await bench.setUp("W:Wc3,@19:Ba1,e1,a5,e5");
  await bench.click("c3", "c4");
  await bench.says("#message", "in hand");
  await bench.sees(PLAYED, []);
});

onServer("a set-up keeps its hands", "bagh-chal", async (bench, page) => {
  await bench.seatTwoPeople();
  await bench.tab("Position");
  await page.click("#begin-setup");
  await page.fill("#white-hand", "17");
  await page.keyboard.press("Tab");
  await bench.reload();
  await bench.says(WHITE_HAND, "17 in hand");
  await bench.press("Play from here");
  await bench.tab("Position");
  await bench.holds("#fen", "W:W@17:Ba1,e1,a5,e5");
});

scenario("a step that could take both ways asks which", "fanorona", async (bench, page) => {
  await bench.seatTwoPeople();
  await bench.click("d3", "e3");
  await bench.says("#status", "Choose the piece to take");
  await bench.counts(".square.choice", 2);
  await type(page, "ArrowLeft", "ArrowLeft", "Enter");
  await bench.sees(PLAYED, ["d3xe3W"]);
});

onServer(
  "a finger places a man, chooses an approach, and hops",
  "bagh-chal",
  async (bench) => {
    const tap = async (...squares) => {
      for (const name of squares) await bench.square(name).tap();
    };
    await bench.seatTwoPeople();
    await tap("c3");
    await bench.sees(PLAYED, ["@c3"]);
    await bench.startFrom("fanorona");
    await bench.seatTwoPeople();
    await tap("d3", "e3", "f3");
    await bench.sees(PLAYED, ["d3xe3A"]);
    await bench.startFrom("ugolki");
    await bench.setUp("W:Wa1,a2:Bb1,b3,c2");
    await bench.square("a1").scrollIntoViewIfNeeded();
    await bench.swipe(await bench.centre("a1"), await bench.centre("c3"));
    await bench.sees(PLAYED, ["a1-c3"]);
  },
  PHONE,
);

onServer("the arrow keys reach every point of a drawn board", "pretwa", async (bench, page) => {
  await bench.seatTwoPeople();
  const reached = new Set(["g4"]);
  for (const name of reached) {
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
      await bench.square(name).focus();
      await page.keyboard.press(key);
      reached.add(await page.evaluate(() => document.activeElement.dataset.square));
    }
  }
  assert.equal(reached.size, 19);
});

scenario("the paper shows while lines are edited, and a click on it names a square", "english", async (bench, page) => {
  await bench.write("Kite", "extends adugo\nlines alquerque a3-e7");
  await bench.counts("#paper [data-name]", 35);
  await page.keyboard.type(", ");
  for (const name of ["c3", "c1"]) await page.click(`#paper [data-name=${name}]`);
  await bench.says(".cm-line", "lines alquerque a3-e7, c3-c1");
  await bench.counts("#paper .point", 26);
  await page.keyboard.press("ArrowUp");
  await page.locator("#paper").waitFor({ state: "hidden" });
  await bench.counts("#board [data-square]", 26);
});
