// The static site's build writes wasm.js from bindings/wasm.

export function initSync(options: { module: WebAssembly.Module }): unknown;
export function answer(route: string, request: string): void;
export function measure(request: string, lease: string): void;
