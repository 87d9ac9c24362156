// The workbench on a small screen.

import assert from "node:assert/strict";
import { PHONE, PLAYED } from "./bench.js";
import { onSite, scenario } from "./harness.js";
import { foreignPage } from "./hosts.js";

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
  const editorTop = () => page.evaluate(() => document.querySelector("#writing").offsetTop);
  const before = await editorTop();
  await bench.retype("variant", "varient");
  await bench.says("#problems", "Did you mean");
  assert.equal(await editorTop(), before);
  assert.ok(await isOnScreen(page, "#problems li"));
}

scenario("a large board fits, with its numbers and its step buttons", "canadian", fitsAndTakesTaps, PHONE);
scenario("an error is seen from where it was made", "german", showsErrors, PHONE);

async function keepsToolsByBoard(bench, page) {
  const tops = ["#board", "#tabs", "#editor"].map(async (it) => (await page.locator(it).boundingBox()).y);
  const [board, tools, editor] = await Promise.all(tops);
  assert.ok(board < tools && tools < editor);
  await bench.readPdn('[GameType "21"] 1. 12-16 22-18 2. 10-15 *');
  await bench.counts(PLAYED, 3);
  await bench.tab("Analyse");
  await bench.press("Analyse this game");
  const error = page.locator("#review .error button").last();
  await error.evaluate((it) => it.scrollIntoView());
  assert.equal(await isOnScreen(page, "#board"), false);
  await error.tap();
  await bench.counts(".arrows .error", 1);
  assert.ok(await isOnScreen(page, "#board"));
}

async function searchesGallery(bench, page) {
  await bench.press("Variants");
  assert.ok((await page.locator("#gallery-search").boundingBox()).width > 280);
  await page.fill("#gallery-search", "towers");
  await bench.sees("#cards h4", ["Bashni", "Lasca", "Stapeldammen"]);
}

async function embedsWhole(bench, page) {
  const comment = "A long note on this move. ".repeat(5).trim();
  await bench.readPdn(`[GameType "21"] 1. 11-15 {${comment}} *`);
  await bench.counts(PLAYED, 1);
  const blog = await foreignPage(
    `<meta name="viewport" content="width=device-width">${await bench.shareLink("#embed")}`,
  );
  try {
    await page.goto(blog.address);
    const frame = page.frameLocator("iframe");
    await frame.locator("#last-move", { hasText: comment }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.ok(
      await frame.locator("#notes").evaluate((it) => it.scrollHeight <= it.clientHeight && it.clientHeight > 40),
    );
    const [black, white] = ["h8", "a1"].map((it) => frame.locator(`[data-square=${it}]`).boundingBox());
    assert.ok((await black).y > (await white).y, "Black is at the bottom, as for the one who shared it");
  } finally {
    blog.stop();
  }
}

scenario("the tools come before the editor, and a tapped error shows the board", "english", keepsToolsByBoard, PHONE);
scenario("the gallery's search has room", "english", searchesGallery, PHONE);
onSite("the embedded board fits, with its comment whole and the sharer's side below", "english", embedsWhole, PHONE);
