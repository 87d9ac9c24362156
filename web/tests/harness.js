// Runs a test's steps in a fresh browser profile, on a host of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { Bench } from "./bench.js";
import { serve, site } from "./hosts.js";

// The headless shell opens a page sooner than the whole browser does.
const LOCATE = "command -v chromium-headless-shell || command -v chromium";
const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", LOCATE]).toString().trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** The same steps with `serve`, and with the static site. */
export function scenario(name, variant, steps, options) {
  onServer(name, variant, steps, options);
  onSite(name, variant, steps, options);
}

export function onServer(name, variant, steps, options) {
  test(`${name} (serve)`, async () => withHost(await serve(variant), steps, options));
}

export function onSite(name, variant, steps, options) {
  const fromVariant = async (bench, page) => {
    if (variant !== "english") await bench.startFrom(variant);
    await steps(bench, page);
  };
  test(`${name} (site)`, async () => withHost(await site(), fromVariant, options));
}

/** It fails if any page throws, or asks another computer for anything. The steps may put another host in `bench`. */
export async function withHost(host, steps, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1400, height: 860 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const errors = [];
  context.on("weberror", (event) => errors.push(event.error().stack));
  context.on("request", (it) => /^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(it.url()) || errors.push(it.url()));
  const bench = Object.assign(new Bench(await context.newPage()), { host });
  try {
    await bench.visit(host.address);
    await steps(bench, bench.page);
  } finally {
    await context.close();
    await bench.host.stop();
    assert.deepEqual(errors, []);
  }
}
