// A workbench and a browser for the tests.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY = process.env.DRAUGHTSMAN ?? fileURLToPath(new URL("../../target/debug/draughtsman", import.meta.url));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts a server of its own, and opens its page. */
export async function open(browser, variant, options = {}) {
  const server = spawn(BINARY, ["serve", variant, "--port", "0", "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line");
  const context = await browser.newContext({
    viewport: { width: 1400, height: 860 },
    reducedMotion: "reduce",
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()),
  );
  await page.goto(address);
  await page.locator(".piece").first().waitFor();
  return new Workbench(page, faults, () => context.close().finally(() => server.kill()));
}

class Workbench {
  constructor(page, faults, close) {
    Object.assign(this, { page, faults, close });
  }

  square(name) {
    return this.page.locator(`[data-square=${name}]`);
  }

  async click(...squares) {
    for (const name of squares) await this.square(name).click();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** Waits until the elements that `selector` finds hold exactly these texts. */
  async sees(selector, texts) {
    const holds = ([selector, texts]) =>
      `${[...document.querySelectorAll(selector)].map((it) => it.textContent)}` === `${texts}`;
    await this.page.waitForFunction(holds, [selector, texts], { timeout: 15_000 }).catch(async () => {
      throw new Error(`${selector} holds ${await this.page.locator(selector).allTextContents()}, not ${texts}`);
    });
  }

  says(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });
  }

  /** Types `text` in place of the editor's line that holds `old`. */
  async retype(old, text) {
    await this.page.locator(".cm-line", { hasText: old }).first().click();
    for (const key of ["End", "Shift+Home"]) await this.page.keyboard.press(key);
    await this.page.keyboard.type(text);
  }

  async setUp(fen, opponent = "none") {
    await this.page.selectOption("#opponent", opponent);
    await this.says("#status", "to move");
    await this.tab("Position");
    await this.page.fill("#fen", fen);
    await Promise.all([
      this.page.waitForFunction((fen) => Object.values(localStorage).some((it) => it.includes(fen)), fen),
      this.press("Set"),
    ]);
    await this.tab("Moves");
    await this.page.waitForFunction(
      (count) => document.querySelectorAll(".piece").length === count,
      fen.match(/\d+/g).length,
    );
  }
}
