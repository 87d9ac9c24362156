// Chooses light or dark: the system's choice, until the user makes one.

import { byId, on } from "./dom.js";
import { lasting } from "./storage/areas.js";

export function startTheme() {
  const darkColours = /** @type {HTMLLinkElement} */ (byId("dark"));
  const use = (/** @type {unknown} */ theme) => {
    darkColours.media = theme === "dark" ? "all" : "not all";
  };
  if (lasting.get("theme")) use(lasting.get("theme"));
  on("theme", () => {
    const theme = matchMedia(darkColours.media).matches ? "light" : "dark";
    lasting.set("theme", theme);
    use(theme);
  });
}
