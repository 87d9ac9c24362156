// Lists every draft, game and set-up that this browser keeps.

/** @import { Session } from "../session.js" */
/** @import { Child } from "../dom.js" */
/** @import { Records } from "../storage/records.js" */
/** @import { Draft, Game, Setup, Stamp, Version } from "../storage/stored.js" */
/** @import { Transfer } from "./transfer.js" */
import { ask, asServiceError, describeRefusal } from "../api.js";
import { button, byId, counted, dialog, download, fill, html, on, remark } from "../dom.js";
import { fenOf } from "../game/arrangement.js";
import { exportGame, ownState } from "../game/export.js";
import { freshCopy } from "../storage/fresh.js";
import { drafts, games, setups } from "../storage/records.js";

const CAUSES = { typed: "as typed", replaced: "before it was replaced", disk: "as it was on disk" };
const MOST_CHANGES = 3;

export class Work {
  /** Holds what each text changes in its parent. @type {Map<string, Promise<string>>} */
  #changes = new Map();

  /**
   * @param {Session} session
   * @param {Transfer} transfer
   */
  constructor(session, transfer) {
    this.session = session;
    this.transfer = transfer;
    transfer.added.listen(() => this.#show());
    on("open-work", () => {
      this.#changes.clear();
      this.#show();
      dialog("work").showModal();
    });
  }

  #show() {
    this.transfer.show();
    const list = (/** @type {HTMLElement[]} */ rows, /** @type {string} */ none) =>
      rows.length > 0 ? rows : [remark(none)];
    const draftRows = drafts.all().map((draft) => this.#draftRow(draft));
    const gameRows = games.all().map((game) => this.#gameRow(game));
    fill(byId("drafts"), ...list(draftRows, "Rules are kept here from your first edit."));
    fill(byId("games"), ...list(gameRows, "A game is kept here from its first move."));
    fill(byId("setups"), ...setups.all().map((setup) => this.#setupRow(setup)));
    byId("setups-part").hidden = byId("setups").childElementCount === 0;
  }

  /** @param {Draft} draft */
  #draftRow(draft) {
    const { title, text, file, history } = draft;
    const isFile = this.session.draft.isOfFile(draft);
    const version = (/** @type {Version} */ { time, text, cause }) => {
      const open = button("Open", () => this.#leave(() => this.session.open({ rules: freshCopy(draft, text) })));
      return html("li", {}, open, html("div", {}, `${when(time)}, ${CAUSES[cause]}`, this.#describe(text, isFile)));
    };
    const versions = html("ul", {});
    const earlier = html(
      "details",
      {},
      html("summary", {}, counted(history.length, "earlier version", "earlier versions")),
      versions,
    );
    earlier.addEventListener("toggle", () => fill(versions, ...history.map(version)));
    return this.#row(drafts, draft, {
      title,
      details: [
        this.#describe(text, isFile),
        file && html("p", { class: "quiet" }, file.path),
        history.length > 0 && earlier,
      ],
      open: () => this.session.open({ rules: draft }),
      save: () => download(title, "rules", text),
    });
  }

  /** @param {Game} game */
  #gameRow(game) {
    const { title, fen, moves, players, ending } = game;
    const state = ownState(game);
    const errorBox = html("div", { role: "alert" });
    const save = async () => {
      const { text, warning } = await exportGame(game, state);
      download(title, "pdn", text);
      fill(errorBox, warning && remark(warning));
    };
    const last = ending ?? (moves.length > 0 ? `… ${moves.slice(-3).join(" ")}` : (fen ?? ""));
    return this.#row(games, game, {
      title: `${title}, ${counted(moves.length, "ply", "plies")}`,
      details: [players && html("p", {}, players), html("p", {}, last), this.#describe(state.rules, false), errorBox],
      open: () => this.session.openGame(game),
      save: () => save().catch((thrown) => fill(errorBox, describeRefusal(asServiceError(thrown)))),
    });
  }

  /** @param {Setup} setup */
  #setupRow(setup) {
    const { title, pieces, side, hands, rules, standalone } = setup;
    const fen = fenOf(side, Object.entries(pieces), hands);
    return this.#row(setups, setup, {
      title: `${title}, ${counted(Object.keys(pieces).length, "piece", "pieces")}`,
      details: [html("p", {}, fen), this.#describe(standalone ?? rules, false)],
      open: () => this.session.openSetup(setup),
      save: () => download(title, "fen", `${fen}\n`),
    });
  }

  /**
   * @template {Stamp} T
   * @param {Records<T>} records
   * @param {T} record
   * @param {{ title: string, details: Child[], open: () => unknown, save: () => unknown }} row
   */
  #row(records, { id, time }, { title, details, open, save }) {
    const remove = () => {
      if (!confirm(`Delete “${title}” for good?`)) return;
      records.remove(id);
      this.#show();
    };
    const isHeld = this.session.holds(id);
    return html(
      "article",
      {},
      html("div", { class: "bar" }, html("h4", {}, title), html("time", { class: "quiet" }, when(time))),
      ...details,
      html(
        "div",
        { class: "bar" },
        button("Open", () => this.#leave(open)),
        button("Download", save),
        isHeld ? html("span", { class: "quiet" }, "In use here") : button("Delete", remove),
      ),
    );
  }

  /** @param {() => unknown} action */
  #leave(action) {
    dialog("work").close();
    action();
  }

  /**
   * Gives a line that is filled in once the service has answered.
   * @param {string} rules
   * @param {boolean} isFile
   */
  #describe(rules, isFile) {
    const key = `${isFile} ${rules}`;
    const changes = this.#changes.get(key) ?? changesIn(rules, isFile);
    this.#changes.set(key, changes);
    const line = remark("");
    changes.then((text) => line.replaceWith(remark(text)));
    return line;
  }
}

/**
 * @param {string} rules
 * @param {boolean} isFile
 */
async function changesIn(rules, isFile) {
  try {
    const { parent, changes } = await ask("compile", { rules, isFile });
    if (parent === null) return "Rules of its own";
    const named = changes.slice(0, MOST_CHANGES).map((line) => `\`${line}\``);
    const more = changes.length > MOST_CHANGES ? ` and ${changes.length - MOST_CHANGES} more` : "";
    return changes.length === 0 ? `${parent}, unchanged` : `${parent}, with ${named.join(", ")}${more}`;
  } catch (thrown) {
    const { code, message } = asServiceError(thrown);
    return code === "unreachable" ? "" : `It has an error here: ${message}`;
  }
}

/** @param {number} time */
function when(time) {
  if (time <= 0) return "from an earlier release";
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}
