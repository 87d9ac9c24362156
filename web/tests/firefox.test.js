// A short visit in Firefox, through each part of the platform that the page leans on. Playwright drives only a Firefox
// of its own making, so this uses Puppeteer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { serve, site } from "./hosts.js";

const find = () => execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"]).toString().trim();

for (const [name, start] of Object.entries({ serve: () => serve("english"), site })) {
  test(`Firefox edits, plays, measures, keeps and shares (${name})`, async (context) => {
    const host = await start();
    context.after(host.stop);
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? find() });
    context.after(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const says = (selector, text) =>
      page.waitForFunction((it, text) => document.querySelector(it)?.textContent.includes(text), {}, selector, text);
    await page.setViewport({ width: 1400, height: 860 });
    await page.goto(host.address);
    await says("#status", "Black to move");

    await page.click(".cm-line");
    for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
    await page.keyboard.type(" II");
    await says("#title", "My English draughts II");
    await page.waitForSelector(".square.movable");
    for (const square of ["f6", "e5"]) await page.click(`[data-square=${square}]`);
    await page.waitForSelector("#move-list .reply");

    await page.click("[aria-controls=measure-panel]");
    await page.click("#judge-form button");
    await says("#measures", "Trying for a proof");
    await page.click("#measure-panel .job button");
    await says("#measures", "did not solve it");

    await page.reload();
    await page.waitForSelector("#move-list .reply");
    await page.click("#open-share");
    await page.waitForSelector("#share[open]");
    await page.goto(await page.$eval("#board-link", (field) => field.value));
    await says("#title", "My English draughts II");
    await says("#last-move", "1...");
    assert.deepEqual(errors, []);
  });
}
