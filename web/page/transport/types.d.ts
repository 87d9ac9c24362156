// What a transport gives back. `chosen.js` says which one is in use.

export type Refusal = { code: string; message: string; help?: string | null };

/** One of the two is there. */
export type Answer = { reply?: unknown; error?: Refusal };

/** What the page tells a worker: first the module, then one request or job at a time. */
export type Order = { module: WebAssembly.Module } | { route: string; body: string } | { job: string; lease: string };
