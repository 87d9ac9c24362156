// One tab of the workbench, as a person uses it.

import { readFileSync } from "node:fs";

export const LEGAL = "#legal-moves button";
export const PLAYED = "#move-list button";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, reducedMotion: "no-preference" };

async function contentsOf(download) {
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

export class Bench {
  constructor(page) {
    this.page = page;
  }

  async ready() {
    await this.page.locator("header:not([inert])").waitFor();
    await this.page.locator("#status", { hasNotText: "Loading" }).waitFor();
    return this;
  }

  async visit(address) {
    await this.page.goto(address);
    return this.ready();
  }

  async reload() {
    await this.page.reload();
    return this.ready();
  }

  /** Another tab of the same browser. */
  async newTab(address = this.page.url()) {
    return new Bench(await this.page.context().newPage()).visit(address);
  }

  square(name) {
    return this.page.locator(`#board [data-square=${name}]`);
  }

  async click(...squares) {
    for (const name of squares) await this.square(name).click();
  }

  async centre(name) {
    const { x, y, width, height } = await this.square(name).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Draws a finger over the screen. Playwright itself can only tap. */
  async swipe(from, to, end = "touchEnd") {
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", from);
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await touch("touchMove", { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    }
    await touch(end);
    await session.detach();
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
    await this.page.waitForFunction(holds, [selector, texts], { polling: 30 }).catch(async () => {
      throw new Error(`${selector} holds ${await this.page.locator(selector).allTextContents()}, not ${texts}`);
    });
  }

  async says(selector, text) {
    const found = this.page.locator(selector, { hasText: text }).first();
    await found.waitFor({ state: "attached" }).catch(async () => {
      throw new Error(`${selector} holds ${await this.page.locator(selector).allTextContents()}, with no ${text}`);
    });
  }

  /** Waits until `selector` finds so many elements. */
  counts(selector, count) {
    return this.page.waitForFunction(
      ([it, count]) => document.querySelectorAll(it).length === count,
      [selector, count],
    );
  }

  holds(field, value) {
    return this.page.waitForFunction(([it, value]) => document.querySelector(it).value === value, [field, value]);
  }

  /** Types `text` in place of the editor's line that holds `old`. */
  async retype(old, text) {
    await this.page.locator(".cm-line", { hasText: old }).first().click();
    for (const key of ["End", "Shift+Home"]) await this.page.keyboard.press(key);
    await this.page.keyboard.type(text);
  }

  /** Pastes over all the text, and waits until the board follows. */
  async write(title, rules) {
    await this.page.locator(".cm-content").click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(`variant "${title}"\n${rules}`);
    await this.sees("#title", [title]);
  }

  async rename(title) {
    await this.retype("variant", `variant "${title}"`);
    await this.sees("#title", [title]);
  }

  async startFrom(name) {
    await this.press("Variants");
    const card = this.page.locator(`[data-name=${name}]`);
    const title = await card.locator("h4").textContent();
    await card.getByRole("button").click();
    await this.sees("#title", [`My ${title}`]);
  }

  async seatTwoPeople() {
    // The board takes no move until it is drawn again, which clears this mark.
    await this.page.evaluate(() => document.querySelector("#board .pieces").append(document.createElement("mark")));
    await this.page.selectOption("#opponent", "none");
    await this.counts("#board mark", 0);
    await this.says("#status", /to (move|place)/);
  }

  /** Types each move, for two people. */
  async play(...moves) {
    await this.seatTwoPeople();
    await this.tab("Moves");
    for (const move of moves) {
      await this.page.fill("#move-text", move);
      await this.page.keyboard.press("Enter");
      await this.sees("#move-list [aria-current=true]", [move]);
      await this.holds("#move-text", "");
    }
  }

  async setUp(fen) {
    await this.seatTwoPeople();
    await this.tab("Position");
    await this.page.fill("#fen", fen);
    await this.press("Set");
    await this.counts(".piece", fen.replace(/@\d+/g, "").match(/\d+/g).length);
    await this.tab("Moves");
  }

  async readPdn(text) {
    await this.tab("Position");
    await this.page.fill("#pdn", text);
    await this.press("Read this text");
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return contentsOf(download);
  }

  /** The titles under My work, in `list`: `#drafts`, `#games` or `#setups`. */
  async kept(list) {
    await this.press("My work");
    const titles = await this.page.locator(`${list} h4`).allTextContents();
    await this.press("Close");
    return titles;
  }

  /** Presses a button of the entry under My work that has `text`. */
  async use(list, text, name = "Open") {
    await this.press("My work");
    await this.page.locator(`${list} article`, { hasText: text }).getByRole("button", { name }).last().click();
  }

  async downloadKept(list, text) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.use(list, text, "Download")]);
    await this.press("Close");
    return contentsOf(download);
  }

  async fillStorage() {
    await this.page.evaluate(() => {
      for (let size = 1 << 22; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, "x".repeat(size));
        } catch {}
      }
    });
  }

  async exportWork() {
    await this.press("My work");
    const { text } = await this.download("Export all");
    await this.press("Close");
    return text;
  }

  async importWork(contents, report) {
    await this.press("My work");
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Import")]);
    await chooser.setFiles({ name: "work.json", mimeType: "application/json", buffer: Buffer.from(contents) });
    await this.says("#work-report", report);
    await this.press("Close");
  }

  async shareLink(field = "#link") {
    await this.press("Share");
    await this.page.locator("#share[open]").waitFor();
    const link = await this.page.inputValue(field);
    await this.press("Close");
    return link;
  }
}
