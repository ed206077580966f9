// Downloading a backup, and restoring one.

import { postFile, Refusal } from "../api.js";
import { change, tell } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { icon } from "../icons.js";
import { button, field, iconButton, link, problem } from "../parts.js";
import { when } from "../records/record.js";
import { closeSheet, confirmFirst, openSheet } from "../sheet.js";
import { tapToSend } from "../taps.js";

const PATIENCE_MS = 30 * 60 * 1000;

/** Once it is in place, the scorekeeper says so on every screen. */
async function restore(file, progress) {
  change(progress, { busy: true });
  try {
    await postFile("restore", file, PATIENCE_MS);
    closeSheet();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    change(progress, { busy: false, error: error.message });
    if (!document.getElementById("restoring")) tell(error.message, true);
  }
}

function askToRestore(file, mostBytes) {
  const tooLarge = file.size > mostBytes && "This file is too large. A backup can have 1 GB at most.";
  const progress = { busy: false, error: tooLarge };
  const next = () => {
    if (progress.busy) return h("p", { role: "status" }, h("b", "Sending and checking the backup…"));
    if (progress.error) return [problem(progress.error), h("div.row", button("OK", closeSheet))];
    return h(
      "div.row",
      button("Restore it", () => restore(file, progress), { look: "danger" }),
      button("Cancel", closeSheet),
    );
  };
  openSheet("Restore this backup?", () => [
    h("p", { id: "restoring" }, h("b", h("bdi", file.name))),
    h("p", "Its games, players and settings take the place of these, which are kept for you to download."),
    h("p", "Recordings are set aside with them, so download any that you want first."),
    next(),
  ]);
}

function download(query, label) {
  return link("Download", `/api/backup${query}`, { icon: "download", download: "", "aria-label": label });
}

export function backupCard() {
  const { data } = fetched("backups");
  const choose = ({ target }) => {
    if (target.files.length) askToRestore(target.files[0], data ? data.most_bytes : Infinity);
    target.value = "";
  };
  const replaced = ({ number, at }) =>
    field(
      "Before a restore",
      `What was here until ${when(at)}.`,
      h(
        "div.row",
        download(`?replaced=${number}`, `Download what was here until ${when(at)}`),
        iconButton("trash", `Delete what was here until ${when(at)}`, () =>
          confirmFirst(
            "Delete it for good?",
            "Its games and recordings cannot be brought back.",
            "Delete it",
            () => tapToSend(`backups/${number}/delete`),
          ),
        ),
      ),
    );
  return h(
    "section.card.stack",
    h("h2", "Backup"),
    field(
      "Back up",
      "One file with the games, players, house rules, cards, remembered dice and settings, but no passwords.",
      download("", "Download a backup"),
    ),
    field(
      "Restore",
      "Go back to a backup, or bring one from another scorekeeper.",
      h(
        "label.button.file",
        icon("upload"),
        "Choose a file",
        h("input.unseen", { type: "file", "aria-label": "Choose a file to restore", onchange: choose }),
      ),
    ),
    data && data.replaced.map(replaced),
  );
}
