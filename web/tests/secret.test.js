// The secret in the address that `serve` prints.

import assert from "node:assert/strict";
import { PLAYED } from "./bench.js";
import { onServer } from "./harness.js";
import { serve, squatter } from "./hosts.js";

onServer("a link holds no secret, and opens only in a browser that has had it", "german", async (bench, page) => {
  await bench.play("c3-d4");
  const [link, boardLink] = [await bench.shareLink(), await bench.shareLink("#board-link")];
  assert.deepEqual([new URL(link).pathname, new URL(boardLink).pathname], ["/", "/board.html"]);
  await bench.press("New game");
  await (await bench.newTab(link)).sees(PLAYED, ["c3-d4"]);
  await page.goto(boardLink);
  await bench.says("#last-move", "c3-d4");

  const stranger = await page.context().browser().newPage();
  assert.equal((await stranger.goto(link)).status(), 403);
  assert.equal(await stranger.textContent("h1"), "This workbench is private");
  await stranger.close();
});

onServer("a tab outlasts its server, and says so of one with another secret", "german", async (bench, page) => {
  const own = bench.host;
  await bench.play("c3-d4");
  await own.stop();
  bench.host = await serve("german", { port: new URL(own.address).port });
  await page.fill("#move-text", "b6-a5");
  await page.keyboard.press("Enter");
  await bench.says("#banner", "another address");
  await bench.host.stop();
  bench.host = await own.startAgain();
  await bench.sees("#banner", [""]);
  await bench.play("b6-a5");
});

onServer("a program that takes the port gets neither the secret nor the work", "german", async (bench, page) => {
  const own = bench.host;
  const { port, pathname } = new URL(own.address);
  await own.stop();
  bench.host = await squatter(port);
  await bench.retype("variant", 'variant "Confidential"');
  await bench.says("#banner", "not answering");
  await page.waitForResponse("**/proof/**");
  const heard = bench.host.heard.join("\n");
  assert.match(heard, /proof/);
  assert.ok(!heard.includes(pathname.replaceAll("/", "")) && !heard.includes("Confidential"), heard);
  bench.host.stop();
  bench.host = await own.startAgain();
  await bench.sees("#title", ["Confidential"]);
});
