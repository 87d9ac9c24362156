// Describes what a transport gives back. `chosen.js` says which one is in use.

export type Refusal = { code: string; message: string; help?: string | null };

/** An answer has either a reply or an error. */
export type Answer = { reply?: unknown; error?: Refusal };

/** An order is what the page tells a worker: first the module, then one request or job at a time. */
export type Order = { module: WebAssembly.Module } | { route: string; body: string } | { job: string; lease: string };
