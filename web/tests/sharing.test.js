// Links, and the static site that they are for.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { PLAYED } from "./bench.js";
import { onSite, scenario, withHost } from "./harness.js";
import { foreignPage, site } from "./hosts.js";

const fragmentOf = (value) => `#v1.${deflateSync(JSON.stringify(value)).toString("base64url")}`;

scenario("a link carries the rules and the game, and leaves the visitor's own alone", "german", async (bench) => {
  await bench.write("Shared", "extends german; setup rows 1");
  await bench.play("a1-b2", "b8-a7");
  await bench.press("One move back");
  const link = await bench.shareLink();

  await withHost(await site(), async (visitor, page) => {
    await visitor.rename("My own");
    await visitor.play("11-15");
    await page.goto("about:blank");
    await visitor.visit(visitor.host.address + new URL(link).hash);
    await visitor.sees("#title", ["Shared"]);
    await visitor.sees(PLAYED, ["a1-b2", "b8-a7"]);
    await visitor.sees("#move-list [aria-current=true]", ["a1-b2"]);
    await visitor.reload();
    await visitor.sees("#title", ["Shared"]);
    await (await visitor.newTab()).sees("#title", ["My own"]);
    await visitor.press("Back to it");
    await visitor.sees(PLAYED, ["11-15"]);
  });
});

scenario("a link of version 1 opens, and its text stays text", "english", async (bench, page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const rules = `variant "${markup}"; about "${markup}"; extends russian`;
  const game = { fen: "W:Wc3:Bh8", moves: ["c3-d4"], ply: 1, comments: { 1: markup }, players: markup, result: "1-0" };
  await page.goto(page.url() + fragmentOf({ rules, ...game }));
  await bench.sees("#title", [markup]);
  await bench.sees("#move-list .comment", [markup]);
  await bench.sees("#players", [`${markup} · 1-0`]);
  await bench.counts(".piece", 2);
  assert.equal(await page.locator("main img, header h1 img").count(), 0);
});

scenario("a link that is damaged, too large or too new is refused", "english", async (bench, page) => {
  const sound = fragmentOf({ rules: 'variant "Sound"; extends thai' });
  for (const [fragment, reason] of [
    [sound.slice(0, -6), "is damaged"],
    [fragmentOf({ rules: "#".repeat(5 << 20) }), "more than the workbench allows"],
    [fragmentOf({ rules: "", moves: [{}] }), "is damaged"],
    [`#v1.${"A".repeat(20_000)}`, "more than the workbench allows"],
    [sound.replace("v1", "v2"), "a later release"],
  ]) {
    await page.goto(bench.host.address + fragment);
    await bench.says("#message", reason);
    await bench.sees("#title", ["My English draughts"]);
  }
  await page.goto(`${bench.host.address + sound}).`);
  await bench.sees("#title", ["Sound"]);
  await bench.write("Noisy", `extends thai\n#${randomBytes(15_000).toString("hex")}`);
  await bench.press("Share");
  await bench.says("#message", "too much for a link");
});

scenario("the board alone steps through the game, and can be played", "german", async (bench, page) => {
  await bench.play("c3-d4", "b6-a5");
  await page.goto(await bench.shareLink("#board-link"));
  await bench.says("#last-move", "b6-a5");
  await bench.press("One move back");
  await bench.says("#last-move", "c3-d4");
  await bench.click("h6", "g5");
  await bench.says("#last-move", "h6-g5");
  await bench.press("Reset");
  await bench.says("#last-move", "b6-a5");
});

onSite("the board embeds in another site's page", "german", async (bench, page) => {
  await bench.play("c3-d4");
  const blog = await foreignPage(await bench.shareLink("#embed"));
  try {
    await page.goto(blog.address);
    const frame = page.frameLocator("iframe");
    await frame.locator("#last-move", { hasText: "c3-d4" }).waitFor();
    assert.equal(await frame.locator(".piece").count(), 24);
  } finally {
    blog.stop();
  }
});

onSite("under 2 MB, compressed, come before the first move", "english", async (bench) => {
  await bench.click("f6", "e5");
  await bench.counts(PLAYED, 2);
  const bytes = [...bench.host.sent.values()].reduce((sum, contents) => sum + gzipSync(contents).length, 0);
  assert.ok(bytes < 2e6, `${bytes} bytes`);
});

test("the site works on a host that declares the wasm's compression", async () => {
  await withHost(await site({ declaresGzip: true }), (bench) => bench.counts(".piece", 24));
});

onSite("wasm that does not arrive is told of", "english", async (bench, page) => {
  await page.route("**/*.wasm.gz", (route) => route.abort());
  await page.reload();
  await bench.says("#status", "could not be loaded");
});

onSite("weights that do not arrive are told of, and fetched again", "english", async (bench, page) => {
  const file = "page/transport/weights/english.weights";
  bench.host.withheld.add(file);
  await page.selectOption("#level", "4");
  await bench.click("f6", "e5");
  await bench.says("#message", "could not be loaded");
  bench.host.withheld.clear();
  await bench.press("Play on");
  await bench.counts(PLAYED, 2);
  const fetched = [...bench.host.sent.keys()].filter((path) => path.endsWith(".weights"));
  assert.deepEqual(fetched, [file]);
});

scenario("what is said of a damaged link outlasts the engine's move", "german", async (bench, page) => {
  await page.selectOption("#opponent", "both");
  await page.goto("about:blank");
  await bench.visit(`${bench.host.address}#v1.damaged`);
  await page
    .locator(PLAYED)
    .nth((await page.locator(PLAYED).count()) + 1)
    .waitFor();
  await bench.says("#message", "is damaged");
  await bench.press("New game");
  await bench.sees("#message", [""]);
});

scenario("a shared game goes out with its players, result and comments", "german", async (bench) => {
  await bench.readPdn('[White "Ann"] [Black "Bob"] [GameType "25"] {first} 1. c3-d4 {bold} b6-a5 0-1');
  await bench.counts(PLAYED, 2);
  const link = await bench.shareLink();
  await bench.press("New game");
  const visitor = await bench.newTab(link);
  await visitor.counts(PLAYED, 2);
  await visitor.tab("Position");
  const { text } = await visitor.download("Download it");
  assert.match(text, /\[White "Ann"\]\n\[Black "Bob"\]\n\[Result "0-1"\]/);
  assert.match(text, /\{first\} 1\. c3-d4 \{bold\} 1\.\.\. b6-a5/);
});
