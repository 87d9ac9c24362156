// All of My work, out and in. work-v1.json is what Export all wrote in version 1 of its format.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PLAYED } from "./bench.js";
import { onServer, scenario, withHost } from "./harness.js";
import { serve, site } from "./hosts.js";

const ALL = "1 draft, 1 game and 1 set-up";

async function makeWork(bench) {
  await bench.write("Mine", "extends german; setup rows 1");
  await bench.play("a1-b2");
  await bench.tab("Position");
  await bench.press("Set up a position on the board");
  await bench.click("d4");
}

async function opensWork(bench) {
  await bench.use("#games", "Mine, 1 ply");
  await bench.sees(PLAYED, ["a1-b2"]);
  await bench.use("#setups", "Mine, 9 pieces");
  await bench.counts(".piece", 9);
  await bench.press("Undo");
  await bench.counts(".piece", 8);
}

scenario("all work goes out as one file, and comes in without taking any away", "german", async (bench) => {
  await makeWork(bench);
  const text = await bench.exportWork();
  await withHost(await site(), async (other) => {
    await other.importWork(text, `Added ${ALL}.`);
    await other.importWork(text, "nothing that is not here");
    await opensWork(other);
  });
  await bench.rename("Later");
  await bench.importWork(text, "Added 1 draft.");
  assert.deepEqual(await bench.kept("#drafts"), ["Later", "Mine"]);
});

scenario("a file of version 1 comes in, and a bad one is refused by its cause", "english", async (bench) => {
  const text = readFileSync(new URL("work-v1.json", import.meta.url), "utf8");
  const work = JSON.parse(text);
  for (const [contents, report] of [
    [text.slice(0, 200), "is damaged"],
    ["1. 11-15 *", "not a file of exported work"],
    [Buffer.from(text, "utf16le"), "in UTF-8"],
    [JSON.stringify({ ...work, version: 2 }), "a later release"],
    [JSON.stringify({ ...work, games: [{ ...work.games[0], moves: [1] }, null], setups: [] }), /1 draft\. 2 damaged/],
    [`\ufeff${text.replaceAll("\n", "\r\n")}`, "Added 1 game and 1 set-up."],
  ]) {
    await bench.importWork(contents, report);
  }
  await opensWork(bench);
});

scenario("the browser is asked to keep the store once there is work in it", "german", async (bench, page) => {
  await page.evaluate(() => {
    let isGranted = false;
    navigator.storage.persisted = async () => isGranted;
    navigator.storage.persist = async () => {
      isGranted = true;
    };
  });
  await bench.press("My work");
  await bench.says("#work-safety", "may clear it");
  await bench.press("Close");
  await bench.play("c3-d4");
  await bench.press("My work");
  await bench.says("#work-safety", "has agreed");
});

async function serverHasCopied({ data }, text) {
  const copies = () => readdirSync(data).filter((name) => name.startsWith("work-"));
  const hasIt = () => copies().some((name) => readFileSync(join(data, name), "utf8").includes(text));
  for (let tries = 0; tries < 300 && !hasIt(); tries++) await setTimeout(100);
  assert.ok(hasIt(), `no copy has ${text}`);
}

async function bringsWork(bench, where) {
  await bench.says("#message", "You have work");
  await bench.press("My work");
  await bench.says("#offers", `${where}: ${ALL}`);
  await bench.press("Bring it here");
  await bench.sees("#offers p", []);
  await bench.press("Close");
  await opensWork(bench);
}

onServer("work is found from another port", "german", async (bench) => {
  await makeWork(bench);
  await serverHasCopied(bench.host, '"d4"');
  const { address, data } = bench.host;
  await bench.host.stop();
  bench.host = await serve("german", { data });
  await bench.visit(bench.host.address);
  await bringsWork(bench, `at ${new URL(address).host}`);
});

onServer("work is found after the browser has cleared it", "german", async (bench, page) => {
  await makeWork(bench);
  await serverHasCopied(bench.host, '"d4"');
  await page.evaluate(() => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
  });
  await bench.reload();
  await bringsWork(bench, "by this one earlier");
});

onServer("work that a full storage would not take is found after a reload", "german", async (bench, page) => {
  await bench.play("c3-d4");
  await serverHasCopied(bench.host, "c3-d4");
  await bench.fillStorage();
  await bench.rename("Waiting");
  await serverHasCopied(bench.host, '"title":"Waiting"');
  page.once("dialog", (question) => question.accept());
  await Promise.all([
    bench.reload(),
    page.waitForResponse((it) => it.request().postData()?.includes("draughtsman-work")),
  ]);
  await bench.press("My work");
  await bench.press("Bring it here");
  await bench.sees("#drafts h4", ["Waiting"]);
});

onServer("a fork at another port is offered, and what was only brought there is not", "german", async (bench) => {
  const offers = async (tab) => {
    const answered = tab.page.waitForResponse("**/other-copies");
    await tab.press("My work");
    await (await answered).finished();
    await tab.press("Close");
    return tab.page.locator("#offers p").count();
  };
  const rename = async (tab, title) => {
    await tab.rename(title);
    await serverHasCopied(bench.host, `"title":"${title}"`);
  };
  await rename(bench, "One");
  await withHost(await serve("german", { data: bench.host.data }), async (other) => {
    await other.press("My work");
    await other.press("Bring it here");
    await other.press("Open");
    await serverHasCopied(bench.host, "arrivedAs");
    await rename(bench, "Two");
    assert.equal(await offers(bench), 0);
    await rename(other, "Fork");
    await rename(bench, "Three");
    assert.equal(await offers(bench), 1);
  });
});
