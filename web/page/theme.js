// Light or dark: the system's choice, until the user makes one.

import { on } from "./dom.js";
import { lasting } from "./storage/areas.js";

export function startTheme() {
  const { style } = document.documentElement;
  style.colorScheme = String(lasting.get("theme") ?? "");
  on("theme", () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    lasting.set("theme", style.colorScheme);
  });
}
