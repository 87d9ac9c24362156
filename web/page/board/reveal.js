// Keeps the board in sight when a tool changes it. On a small screen the two do not fit together.

import { byId } from "../dom.js";

export function revealBoard() {
  byId("board-room").scrollIntoView({ block: "nearest" });
}
