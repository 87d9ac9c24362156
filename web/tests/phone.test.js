// The workbench on a small screen.

import assert from "node:assert/strict";
import { PHONE, PLAYED } from "./bench.js";
import { scenario } from "./harness.js";

async function isOnScreen(page, selector) {
  const { y, height } = await page.locator(selector).first().boundingBox();
  return y >= 0 && y + height <= PHONE.viewport.height + 1;
}

async function fitsAndTakesTaps(bench, page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual([await isOnScreen(page, "#board"), await isOnScreen(page, "#back")], [true, true]);
  const fontSize = await page.evaluate(() => getComputedStyle(document.querySelector(".number")).fontSize);
  assert.ok(Number.parseFloat(fontSize) >= 10, fontSize);
  await bench.square("a5").tap();
  await bench.square("b6").tap();
  await page.locator(PLAYED).nth(1).waitFor();
}

async function showsErrors(bench, page) {
  await bench.tab("Position");
  await page.fill("#fen", "nonsense");
  await bench.press("Set");
  await bench.says("#message", "FEN");
  assert.ok(await isOnScreen(page, "#message"));
  await page.evaluate(() => scrollTo(0, 0));
  await bench.retype("variant", "varient");
  await bench.says("#problems", "Did you mean");
  assert.ok(await isOnScreen(page, "#problems li"));
}

scenario("a large board fits, with its numbers and its step buttons", "canadian", fitsAndTakesTaps, PHONE);
scenario("an error is seen from where it was made", "german", showsErrors, PHONE);
