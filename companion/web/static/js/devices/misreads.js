// Saving a throw that the camera got wrong, and getting at the saved ones.

import { app, tell } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, field, iconButton, link } from "../parts.js";
import { when } from "../records/record.js";
import { confirmFirst } from "../sheet.js";
import { tapToSend } from "../taps.js";

/** It is offered only once the players have said what was right. */
export function misreadButton() {
  const save = () => tapToSend("misread", {}, () => tell("Saved. You can download it on the Camera screen."));
  const { camera, table } = app.state;
  return table.misread && camera.state === "working" && button("This was misread", save, { icon: "warning" });
}

function row({ name, saved }) {
  const remove = () =>
    confirmFirst("Delete this misread?", "Its pictures will be gone for good.", "Delete it", () =>
      tapToSend(`misreads/${name}/delete`),
    );
  return field(
    when(saved),
    null,
    h(
      "div.row",
      link("Download", `/api/misreads/${name}`, { icon: "download", download: name }),
      iconButton("trash", `Delete the misread of ${when(saved)}`, remove),
    ),
  );
}

export function misreadsCard() {
  const { data } = fetched("misreads", { everyMs: 2000 }); // They are files, and no change to the database.
  const saved = data ? data.misreads : [];
  if (!saved.length && app.state.camera.state === "none") return null;
  return h(
    "section.card.stack",
    h("h2", "Misread throws"),
    h(
      "p.soft",
      "Put the throw right on the Play screen, then tap “This was misread”. Its pictures are saved here, to send with a bug report.",
    ),
    misreadButton(),
    saved.map(row),
  );
}
