// Runs the tabs beside the board.

import { byId } from "../dom.js";
import { perTab } from "../storage/areas.js";

export function startTabs() {
  const tabs = [...byId("tabs").querySelectorAll("button")];
  const panelOf = (/** @type {HTMLButtonElement} */ tab) => tab.getAttribute("aria-controls") ?? "";
  const select = (/** @type {HTMLButtonElement} */ chosen) => {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(panelOf(tab)).hidden = tab !== chosen;
    }
    perTab.set("panel", panelOf(chosen));
  };
  for (const [index, tab] of tabs.entries()) {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = tabs[(index + (key === "ArrowLeft" ? tabs.length - 1 : 1)) % tabs.length];
      select(next);
      next.focus();
    });
  }
  // layout.css holds the tools at this height while the editor has the focus.
  const tools = byId("studying");
  new ResizeObserver(() => tools.style.setProperty("--held-height", `${tools.offsetHeight}px`)).observe(tools);
  select(tabs.find((tab) => panelOf(tab) === perTab.get("panel")) ?? tabs[0]);
}
