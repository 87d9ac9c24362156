// Asks the browser not to clear the store, as it otherwise may when it is short of room or the site is long unvisited.

import { perTab } from "./areas.js";
import { recordsChanged } from "./records.js";

/** Some browsers put the question to the user, so it waits until there is work to keep, and comes once in a tab. */
export function startPersistence() {
  recordsChanged.listen(() => {
    if (perTab.get("asked-to-persist")) return;
    perTab.set("asked-to-persist", true);
    navigator.storage?.persist().catch(() => false);
  });
}

/** Says whether the browser has agreed. A page that did not come by HTTPS or from this computer cannot ask. */
export async function isPersistent() {
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
