// Packs rules and a game as the fragment of a link: `v1.`, then JSON that is deflated and in base64url.

/** @import { Side } from "../service.js" */
/** @import { Score } from "./stored.js" */
import { ServiceError } from "../api.js";
import { isShared } from "./shapes.js";

const VERSION = 1;
const MOST_CHARACTERS = 16_000;
const MOST_BYTES = 256 << 10;

/** @typedef {Omit<Score, "source"> & { rules: string, ply: number, bottom: Side }} Shared */

/** @param {string} fragment with no `#` */
export function isShare(fragment) {
  return /^v\d+\./.test(fragment);
}

/** @param {Shared} shared */
export async function pack(shared) {
  const json = new Blob([JSON.stringify(shared)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (json.size > MOST_BYTES || fragment.length > MOST_CHARACTERS) {
    throw refusal("this is too much for a link", "send the rule file and the PDN instead");
  }
  return fragment;
}

/** @param {string} fragment with no `#` @returns {Promise<Shared>} */
export async function unpack(fragment) {
  // A link that ends a sentence often takes its punctuation along.
  const [version, base64 = ""] = fragment.replace(/[.,;:!?)\]>"']+$/, "").split(/\.(.*)/s);
  if (version !== `v${VERSION}`) throw refusal("this link is from a later release of the workbench", null);
  if (fragment.length > MOST_CHARACTERS) throw tooLarge();
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    return checked(JSON.parse(await inflate(bytes)));
  } catch (thrown) {
    if (thrown instanceof ServiceError) throw thrown;
    throw refusal("this link is damaged", "it may have been cut short on its way: ask for it again");
  }
}

/** Inflates the bytes, and stops at the limit however far they would unfold. @param {Uint8Array<ArrayBuffer>} bytes */
async function inflate(bytes) {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES) throw tooLarge();
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** Takes only what belongs in a link, and only of the right type. @param {Partial<Shared>} sent @returns {Shared} */
function checked(sent) {
  const { rules, fen = null, moves = [], ply = moves.length, comments = {}, movers = {} } = sent;
  const { players = null, result = null, cutShort = null, earlierPlies = 0, bottom = "white" } = sent;
  const shared = { rules, fen, moves, ply, comments, movers, players, result, cutShort, earlierPlies, bottom };
  if (rules === undefined || !isShared(shared)) throw new TypeError("not a shared game");
  return { ...shared, rules: rules.replace(/\r\n?/g, "\n"), ply: Math.min(ply, moves.length) };
}

function tooLarge() {
  return refusal("this link holds more than the workbench allows", null);
}

/** @param {string} message @param {string | null} help */
function refusal(message, help) {
  return new ServiceError({ code: "bad-link", message, help });
}
