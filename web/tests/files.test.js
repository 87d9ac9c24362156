// The file that `serve` was started on.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PLAYED } from "./bench.js";
import { withHost } from "./harness.js";
import { serve, site, temporaryFolder } from "./hosts.js";

const rules = (title) => `variant "${title}"\nextends german\n`;
const read = (path) => readFileSync(path, "utf8");

function withFile(name, steps) {
  test(name, async () => {
    const file = join(temporaryFolder(), "mine.rules");
    writeFileSync(file, rules("Mine"));
    await withHost(await serve(file), (bench, page) => steps(bench, page, file));
  });
}

async function save(bench) {
  await bench.press("Save");
  await bench.sees("#draft-state", ["Saved"]);
}

withFile("a file is saved only on request, and a double Save is no conflict", async (bench, page, file) => {
  await bench.rename("Ours");
  await bench.sees("#draft-state", ["Not saved"]);
  assert.equal(read(file), rules("Mine"));
  const statuses = [];
  page.on("response", (it) => it.url().endsWith("/save") && statuses.push(it.status()));
  const bothSaves = page.waitForResponse(() => statuses.length === 2);
  await page.locator("#save").dblclick();
  await bothSaves;
  assert.deepEqual(statuses, [200, 200]);
  await bench.sees("#draft-state", ["Saved"]);
  assert.equal(read(file), rules("Ours"));
});

withFile("no other rules take the place of the file's text", async (bench, page, file) => {
  await bench.play("c3-d4");
  await bench.retype("extends", "extends russian");
  await bench.rename("Unsaved");
  const ways = [
    [() => bench.startFrom("turkish"), "My Turkish draughts"],
    [() => bench.readPdn('[GameType "21"] 1. 11-15 *'), "English draughts"],
    [() => bench.use("#games", "Mine, 1 ply"), "Mine"],
  ];
  for (const [bringIn, title] of ways) {
    await bringIn();
    await bench.sees("#title", [title]);
    await Promise.all([page.waitForEvent("download"), page.keyboard.press("ControlOrMeta+s")]);
    await (await bench.newTab()).sees("#title", ["Unsaved"]);
    await bench.reload();
    await bench.press("Back to mine.rules");
    await bench.sees("#title", ["Unsaved"]);
    await bench.sees(PLAYED, ["c3-d4"]);
  }
  assert.equal(read(file), rules("Mine"));
});

withFile("other rules go into the file only for a user who says yes", async (bench, page, file) => {
  await bench.startFrom("thai");
  page.once("dialog", (question) => question.dismiss());
  await bench.press("Use these for mine.rules…");
  await bench.sees("#save", ["Download"]);
  page.once("dialog", (question) => question.accept());
  await bench.press("Use these for mine.rules…");
  await save(bench);
  assert.match(read(file), /^extends thai$/m);
  await bench.sees("#title", ["My Thai draughts"]);
});

/** Opens the latest earlier version of the one draft. */
async function openLatestVersion(bench) {
  await bench.press("My work");
  await bench.page.getByText("earlier version").click();
  await bench.page.locator("#drafts li button").first().click();
}

withFile("after Load the file, Ctrl-Z and Save lose neither version", async (bench, page, file) => {
  await bench.rename("Ours");
  writeFileSync(file, rules("Theirs"));
  await bench.press("Save");
  await bench.says("#conflict", "has changed on disk");
  await bench.press("Load the file");
  await bench.sees("#title", ["Theirs"]);
  await page.locator(".cm-content").press("ControlOrMeta+z");
  await Promise.all([page.waitForResponse("**/save"), save(bench)]);
  assert.equal(read(file), rules("Theirs"));
  await openLatestVersion(bench);
  await bench.sees("#title", ["Ours"]);
});

withFile("saving over a change keeps the version that was on disk", async (bench, _, file) => {
  await bench.rename("Ours");
  writeFileSync(file, rules("Theirs"));
  await bench.press("Save mine over it");
  await bench.sees("#draft-state", ["Saved"]);
  assert.equal(read(file), rules("Ours"));
  await openLatestVersion(bench);
  await bench.sees("#title", ["Theirs"]);
});

withFile("Saved comes down when the file changes or goes", async (bench, _, file) => {
  await bench.sees("#draft-state", ["Saved"]);
  writeFileSync(file, rules("Theirs").replaceAll("\n", "\r\n"));
  await bench.sees("#draft-state", ["Changed on disk"]);
  await bench.reload();
  await bench.sees("#title", ["Theirs"]);
  await bench.sees("#draft-state", ["Saved"]);
  rmSync(file);
  await bench.sees("#draft-state", ["Gone from disk"]);
  await save(bench);
  assert.equal(read(file), rules("Theirs"));
});

withFile("a tab does not save into the file that the server was started on later", async (bench, page, file) => {
  const twin = file.replace("mine", "twin");
  writeFileSync(twin, read(file));
  await bench.rename("Ours");
  await bench.host.stop();
  bench.host = await bench.host.startAgain(twin);
  await Promise.all([page.waitForResponse("**/save"), bench.press("Save")]);
  await bench.says("#conflict", "no longer working on mine.rules");
  assert.deepEqual([read(file), read(twin)], [rules("Mine"), rules("Mine")]);
});

withFile("a sibling that the command line would extend is not passed over", async (bench, _, file) => {
  writeFileSync(file.replace("mine", "russian"), rules("Beside"));
  await bench.retype("extends", "extends russian");
  await bench.says("#problems", "this means russian.rules, beside this file");
});

withFile("a variant from the gallery is the bundled one, whatever lies beside the file", async (bench, _, file) => {
  writeFileSync(file.replace("mine", "russian"), rules("Beside"));
  await bench.startFrom("russian");
  await bench.counts(".piece", 24);
  await bench.readPdn('[GameType "25"] 1. c3-d4 *');
  await bench.sees(PLAYED, ["c3-d4"]);
  await bench.sees("#problems li", []);
});

/** The file extends `russian.rules`, which is beside it and is not the bundled variant. */
function withParent(name, steps) {
  test(name, async () => {
    const folder = temporaryFolder();
    const setParent = (lines) => writeFileSync(join(folder, "russian.rules"), `${rules("Parent")}${lines}`);
    setParent("setup rows 1");
    writeFileSync(join(folder, "mine.rules"), 'variant "Mine"\nextends russian\n');
    await withHost(await serve(join(folder, "mine.rules")), (bench) => steps(bench, setParent));
  });
}

withParent("a game is kept with the parent that it was played under", async (bench, setParent) => {
  await bench.play("a1-b2");
  setParent("setup rows 1-3");
  await bench.says("#message", "has changed on disk");
  await bench.counts(".piece", 24);
  await bench.play("c3-d4", "b6-a5");
  for (const [title, moves] of [
    ["2 plies", /1\. c3-d4 b6-a5 \*/],
    ["1 ply", /1\. a1-b2 \*/],
  ]) {
    assert.match((await bench.downloadKept("#games", title)).text, moves);
  }
  await bench.use("#games", "1 ply");
  await bench.sees(PLAYED, ["a1-b2"]);
  await bench.counts(".piece", 8);
});

withParent("the board keeps the last valid rules while a parent is broken", async (bench, setParent) => {
  setParent("setup nonsense");
  await bench.says("#problems", "russian.rules");
  await bench.play("a1-b2");
  setParent("setup rows 1");
  await bench.sees("#problems li", []);
  await bench.sees(PLAYED, ["a1-b2"]);
});

withParent("an earlier version of the file's text has the file's parent", async (bench) => {
  await bench.write("First", `extends russian\n#${"x".repeat(100)}`);
  await bench.write("Last", "extends thai");
  await openLatestVersion(bench);
  await bench.sees("#title", ["First"]);
  await bench.counts(".piece", 8);
});

withFile("nothing says that the server is away once it is back, and a job starts again", async (bench, page, file) => {
  await bench.rename("Ours");
  await bench.tab("Measure");
  await page.fill("#perft-depth", "20");
  await bench.press("Perft");
  await bench.says("#measures", "7,361");
  await bench.host.stop();
  await bench.press("Save");
  await bench.says("#conflict", "not answering");
  await bench.tab("Compare");
  await bench.press("Compare");
  await bench.says("#comparison", "not answering");
  await bench.press("Variants");
  await bench.says("#cards", "not answering");
  const jobBegun = page.waitForResponse("**/begin-job");
  bench.host = await bench.host.startAgain();
  await jobBegun;
  await bench.says("#cards", "Russian draughts");
  await page.waitForFunction(() => !document.body.textContent.includes("not answering"));
  await bench.press("Close");
  await save(bench);
  assert.equal(read(file), rules("Ours"));
});

withParent("a draft takes its parent's rules along to another workbench", async (bench) => {
  await bench.rename("Travelling");
  const exported = await bench.exportWork();
  await withHost(await site(), async (elsewhere) => {
    await elsewhere.importWork(exported, "Added 1 draft");
    await elsewhere.use("#drafts", "Travelling");
    await elsewhere.sees("#title", ["Travelling"]);
    await elsewhere.counts(".piece", 8);
  });
});
