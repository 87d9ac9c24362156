// The two ways to serve the workbench, each of which gives its address and a way to stop it, and the binary's commands.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const built = (path) => fileURLToPath(new URL(`../../target/${path}`, import.meta.url));
const BINARY = process.env.DRAUGHTSMAN ?? built("debug/draughtsman");
const SITE = process.env.DRAUGHTSMAN_SITE ?? built("site");
/** A site is often not at the root of its host. */
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const SCRATCH = mkdtempSync(join(tmpdir(), "workbench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/** Gives a new folder, which goes when the tests end. */
export function temporaryFolder() {
  return mkdtempSync(join(SCRATCH, "folder-"));
}

/** Runs the binary in a folder that has `files`, and gives the JSON that it prints. */
export function command(words, files = {}) {
  return JSON.parse(printed(words, files));
}

/** Does as `command` does, for one that prints an object on each line. */
export function commandLines(words) {
  return printed(words, {}).trim().split("\n").map(JSON.parse);
}

function printed(words, files) {
  const cwd = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return execFileSync(resolve(BINARY), [...words, "--json"], {
    cwd,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
  });
}

/** `data` is the folder in which the server keeps its secret. */
export async function serve(variant, { port = 0, data = temporaryFolder() } = {}) {
  const options = { stdio: ["ignore", "pipe", "ignore"], env: { ...process.env, DRAUGHTSMAN_DATA: data } };
  const server = spawn(BINARY, ["serve", variant, "--port", port, "--no-open"], options);
  const exit = once(server, "exit");
  const [address] = await once(createInterface(server.stdout), "line");
  const stop = () => {
    server.kill();
    return exit;
  };
  const startAgain = (on = variant) => serve(on, { port: new URL(address).port, data });
  return { address, data, stop, startAgain };
}

/** Any static host. `sent` collects each file that it gives, and it lacks the paths in `withheld`. */
export async function site({ declaresGzip = false } = {}) {
  const [sent, withheld] = [new Map(), new Set()];
  const server = createServer(async ({ url }, response) => {
    const path = url.slice(FOLDER.length) || "index.html";
    const contents = url.startsWith(FOLDER) && (await readFile(join(SITE, path)).catch(() => null));
    if (!contents || withheld.has(path)) return response.writeHead(404).end();
    sent.set(path, contents);
    if (declaresGzip && path.endsWith(".gz")) response.setHeader("Content-Encoding", "gzip");
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(contents);
  });
  return { ...(await listen(server, FOLDER)), sent, withheld };
}

/** Someone else's page, at another origin. */
export function foreignPage(html) {
  return listen(
    createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(html)),
    "/",
  );
}

/** Another account's program, which has taken a port and agrees to everything. `heard` collects all that it is sent. */
export async function squatter(port) {
  const heard = [];
  const server = createServer(async (request, response) => {
    heard.push([request.url, ...request.rawHeaders, ...(await request.toArray())].join(" "));
    response.end("{}");
  });
  return { ...(await listen(server, "/", port)), heard };
}

async function listen(server, path, port = 0) {
  await once(server.listen(port, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${path}`, stop };
}
