// What earlier releases kept in the browser. Each stored-vN.json is what the page of such a release wrote.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PLAYED } from "./bench.js";
import { withHost } from "./harness.js";
import { serve, site, temporaryFolder } from "./hosts.js";

const STORED = readFileSync(new URL("stored-v1.json", import.meta.url), "utf8");

async function upgrade(bench, entries) {
  await bench.page.evaluate((entries) => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    for (const [key, value] of Object.entries(entries)) localStorage.setItem(key, JSON.stringify(value));
  }, entries);
  await bench.reload();
}

for (const [name, start] of Object.entries({ serve: () => serve("german"), site })) {
  test(`every draft and game comes over, once (${name})`, async () => {
    const entries = { ...JSON.parse(STORED), "draughtsman:from:thai:draft": "damaged" };
    await withHost(await start(), async (bench, page) => {
      await upgrade(bench, entries);
      assert.deepEqual((await bench.kept("#drafts")).sort(), ["Broken", "Shelved", "Unsaved"]);
      const games = ["Broken, 3 plies", "English draughts, 3 plies", "Shelved, 2 plies", "Unsaved, 1 ply"];
      assert.deepEqual((await bench.kept("#games")).sort(), games);
      assert.deepEqual(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
      assert.deepEqual([await page.inputValue("#opponent"), await page.inputValue("#level")], ["none", "5"]);

      await bench.use("#games", "English draughts");
      await bench.sees(PLAYED, ["11-15", "22-18", "15x22"]);
      await bench.sees("#move-list .comment", ["a note "]);
      await bench.tab("Position");
      assert.match((await bench.download("Download it")).text, /\[White "Ann"\]/);

      const exported = await bench.exportWork();
      page.once("dialog", (question) => question.accept());
      await bench.use("#drafts", "Shelved", "Delete");
      await bench.reload();
      assert.deepEqual((await bench.kept("#drafts")).sort(), ["Broken", "Unsaved"]);
      const old = await page.evaluate((keys) => keys.map((key) => JSON.parse(localStorage[key])), Object.keys(entries));
      assert.deepEqual(old, Object.values(entries));
      await bench.importWork(exported, /^Added 1 draft\.$/);
    });
  });
}

test("the page opens where the old one was left", async () => {
  await withHost(await serve("german"), async (bench) => {
    await upgrade(bench, JSON.parse(STORED));
    await bench.sees(".cm-lintRange-error", ["fun"]);
    await bench.says("#status", "Choose a square");
    await bench.counts(".piece", 1);
    await bench.press("Cancel");
    await bench.sees(PLAYED, ["c3-d4", "b6-a5", "g3-h4"]);
    await bench.sees("#move-list [aria-current=true]", ["b6-a5"]);
  });
});

test("a file's unsaved draft is still that file's", async () => {
  const file = join(temporaryFolder(), "mine.rules");
  writeFileSync(file, 'variant "Mine"\nextends german\n');
  await withHost(await serve(file), async (bench) => {
    await upgrade(bench, JSON.parse(STORED.replaceAll("/rules/mine.rules", file)));
    await bench.sees("#draft-state", ["Not saved"]);
    await bench.sees(PLAYED, ["e3-f4"]);
    await bench.press("Save");
    await bench.sees("#draft-state", ["Saved"]);
    assert.match(readFileSync(file, "utf8"), /Unsaved/);
  });
});

for (const [name, start, home] of [
  ["serve", () => serve("german"), "from:german"],
  ["site", site, "from:"],
]) {
  test(`version 2 opens as it was left, with its set-up now a record (${name})`, async () => {
    const stored = readFileSync(new URL("stored-v2.json", import.meta.url), "utf8");
    await withHost(await start(), async (bench) => {
      await upgrade(bench, JSON.parse(stored.replace("from:german", home)));
      await bench.holds("#fen", "B:Wc3,e3:BKh8");
      await bench.press("Cancel");
      await bench.sees(PLAYED, ["a1-b2", "b8-a7"]);
      await bench.reload();
      assert.deepEqual(await bench.kept("#setups"), ["Small, 3 pieces"]);
      assert.match((await bench.downloadKept("#games", "Small")).text, /\[White "\?"\].*a1-b2 b8-a7/s);
      assert.match((await bench.downloadKept("#games", "English")).text, /\[White "Ann"\].*\{a note\}.*15x22/s);
    });
  });
}
