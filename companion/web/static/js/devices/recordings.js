// The recordings of games and the saved misreads, to download or delete.

import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { field, iconButton, link, number } from "../parts.js";
import { when } from "../records/record.js";
import { confirmFirst } from "../sheet.js";
import { tapToSend } from "../taps.js";

function row(thing, { name, saved, bytes, open }) {
  const path = `${thing}s/${name}`;
  const words = `Its pictures will be gone for good.${open ? " Recording goes on with the next game." : ""}`;
  const remove = () =>
    confirmFirst(`Delete this ${thing}?`, words, "Delete it", () => tapToSend(`${path}/delete`));
  return field(
    when(saved),
    `${number(Math.max(0.1, bytes / 1e6))} MB${open ? ", and still recording" : ""}`,
    h(
      "div.row",
      link("Download", `/api/${path}`, { icon: "download", download: name }),
      iconButton("trash", `Delete the ${thing} of ${when(saved)}`, remove),
    ),
  );
}

/** A line for each file, the newest first. `thing` is "recording" or "misread". */
export function savedFiles(thing) {
  const { data } = fetched(`${thing}s`, { everyMs: 2000 }); // They are files, and no change to the database.
  return data ? data[`${thing}s`].map((file) => row(thing, file)) : [];
}

export function recordingsCard() {
  const saved = savedFiles("recording");
  return saved.length > 0 && h("section.card.stack", h("h2", "Recordings"), saved);
}
