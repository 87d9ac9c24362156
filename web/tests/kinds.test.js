// Named kinds, the huff and the bonus.

import assert from "node:assert/strict";
import { PHONE, PLAYED } from "./bench.js";
import { onServer, scenario } from "./harness.js";

/** White could have taken from e3 or g3, and did not. */
const OFFENDERS = "B:W~e3,~g3,a1:Bf4,b8";

async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

scenario("an offender is marked, and is huffed by a click", "english-huffing", async (bench) => {
  await bench.setUp("W:We3,g3,c1:Bf4,b8");
  await bench.click("c1", "b2");
  await bench.counts(".offence", 2);
  assert.match(await bench.square("e3").getAttribute("aria-label"), /may be huffed/);
  await bench.click("e3");
  await bench.says("#status", "to spare it");
  await bench.click("b8", "a7");
  await bench.sees(PLAYED, ["30-25", "23~1-5"]);
  await bench.counts(".piece", 4);
  await bench.counts(".offence", 1);
});

onServer("a huff can be taken back, and need not be made", "english-huffing", async (bench) => {
  await bench.setUp(OFFENDERS);
  await bench.click("e3", "g3", "g3", "f4", "h2");
  await bench.sees(PLAYED, ["19x28"]);
});

onServer("the huff of the last piece is a whole move", "english-huffing", async (bench) => {
  await bench.setUp("B:W~e3:Bf4");
  await bench.click("e3");
  await bench.sees(PLAYED, ["23~"]);
  await bench.says("#status", "Black wins");
});

scenario("a capture asks for its bonus", "yote", async (bench) => {
  await bench.setUp("W:Wa1:Bb1,f4,f5,e5");
  await bench.click("a1", "c1");
  await bench.says("#status", "Choose a second piece");
  await bench.counts(".square.choice", 3);
  await bench.click("f4");
  await bench.sees(PLAYED, ["a1xc1~f4"]);
});

onServer("the keyboard huffs, and chooses a bonus", "english-huffing", async (bench, page) => {
  await bench.setUp(OFFENDERS);
  await bench.square("e3").focus();
  await type(page, "Enter");
  await bench.square("f4").focus();
  await type(page, "Enter");
  await bench.square("h2").focus();
  await type(page, "Enter");
  await bench.sees(PLAYED, ["23~19x28"]);
  await bench.startFrom("yote");
  await bench.setUp("W:Wa1:Bb1,c2,f5,e5");
  await bench.square("a1").focus();
  await type(page, "Enter", "ArrowRight", "ArrowRight", "Enter", "ArrowUp", "Enter");
  await bench.sees(PLAYED, ["a1xc1~c2"]);
});

onServer(
  "a finger huffs, and chooses a bonus",
  "english-huffing",
  async (bench) => {
    const tap = async (...squares) => {
      for (const name of squares) await bench.square(name).tap();
    };
    await bench.setUp(OFFENDERS);
    await tap("g3", "b8", "c7");
    await bench.sees(PLAYED, ["24~1-6"]);
    await bench.startFrom("yote");
    await bench.setUp("W:Wa1:Bb1,f4,f5,e5");
    await tap("a1", "c1", "e5");
    await bench.sees(PLAYED, ["a1xc1~e5"]);
  },
  PHONE,
);

scenario("a set-up offers each kind, and keeps it", "damone", async (bench, page) => {
  await bench.sees(".piece .named", ["D", "D"]);
  await bench.setUp("W:We4:Bd7");
  await bench.tab("Position");
  await page.click("#begin-setup");
  await page.selectOption("#brush", "black damone");
  await bench.click("d5");
  await bench.reload();
  await bench.sees(".piece .named", ["D"]);
  await bench.press("Play from here");
  await bench.tab("Position");
  await bench.holds("#fen", "W:We4:BDd5,d7");
  await bench.seatTwoPeople();
  await bench.click("e4", "c6");
  await bench.says("#message", "a man cannot take a damone");
});
