// Draws the top of My work: how safe the work is, and the ways to take all of it out or bring more in.

/** @import { Child } from "../dom.js" */
/** @import { Entry } from "../storage/archive.js" */
/** @import { Copies, Offer } from "../storage/copies.js" */
import { asServiceError, describeRefusal, ServiceError } from "../api.js";
import { button, byId, counted, download, field, fill, html, on, prose } from "../dom.js";
import { tell } from "../notices.js";
import { Signal } from "../signal.js";
import { addToStore, isStoreEmpty, missing, readArchive, tally, writeArchive } from "../storage/archive.js";
import { isPersistent } from "../storage/persistence.js";

const MOST_BYTES = 32 << 20;

export class Transfer {
  /** Records have been added. */
  added = new Signal();

  /** @param {Copies | null} copies there are none on the static site */
  constructor(copies) {
    this.copies = copies;
    on("export-work", () =>
      download(`draughtsman work ${new Date().toISOString().slice(0, 10)}`, "json", writeArchive()),
    );
    on("import-work", () => byId("work-file").click());
    on("work-file", async () => {
      const chosen = field("work-file").files?.[0];
      if (chosen) await this.#import(chosen).catch(showFailure);
      field("work-file").value = "";
    });
  }

  /** Tells of work that is kept elsewhere, since an empty My work would look like a loss. */
  async tellOfWorkElsewhere() {
    const offers = isStoreEmpty() ? await this.copies?.offers() : null;
    if (offers?.length) tell("You have work from another port or browser. My work can bring it here.");
  }

  show() {
    report();
    this.#showSafety();
    this.#showOffers().catch(showFailure);
  }

  async #showSafety() {
    const browser = (await isPersistent())
      ? "has agreed not to clear it."
      : "may clear it, as Safari does after a week without a visit.";
    const error = this.copies?.error;
    const copy = error ? ` The server could keep no copy: ${error}.` : " The server keeps a copy on this computer.";
    fill(
      byId("work-safety"),
      prose(`This browser keeps your work for \`${location.host}\`, and ${browser}${this.copies ? copy : ""}`),
    );
  }

  async #showOffers() {
    const offers = (await this.copies?.offers()) ?? [];
    fill(byId("offers"), ...offers.map((offer) => this.#describe(offer)));
  }

  /** @param {Offer} offer */
  #describe({ id, address, entries }) {
    const where = address === location.host ? "by another browser, or by this one earlier" : `at ${address}`;
    const remove = async () => {
      if (!confirm(`Delete the server's copy of what was kept ${where}?`)) return;
      await this.copies?.remove(id);
      await this.#showOffers();
    };
    return html(
      "div",
      { class: "notice" },
      html("p", {}, `Not here, but kept ${where}: ${tally(entries)}.`),
      button("Bring it here", () => this.#add(entries, 0)),
      " ",
      button("Delete that copy", () => remove().catch(showFailure)),
    );
  }

  /** @param {File} file */
  async #import(file) {
    if (file.size > MOST_BYTES) throw new ServiceError({ code: "file-too-large", message: "the limit here is 32 MiB" });
    const { entries, damaged } = readArchive(await file.text());
    this.#add(entries, damaged);
  }

  /**
   * @param {Entry[]} entries
   * @param {number} damaged how many more could not be read
   */
  #add(entries, damaged) {
    const news = missing(entries);
    addToStore(news);
    this.added.emit();
    report(
      news.length > 0 ? `Added ${tally(news)}.` : "It has nothing that is not here already.",
      damaged > 0 && ` ${counted(damaged, "damaged record was", "damaged records were")} left out.`,
    );
  }
}

/** @param {Child[]} children */
function report(...children) {
  fill(byId("work-report"), ...children);
}

/** @param {unknown} thrown */
function showFailure(thrown) {
  report(describeRefusal(asServiceError(thrown)));
}
