// The static site's build replaces this file with one that names workers.js.

export * from "./server.js";
