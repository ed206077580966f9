// Saving a throw that the camera got wrong, and getting at the saved ones.

import { app, may, tell } from "../app.js";
import { h } from "../dom.js";
import { button } from "../parts.js";
import { tapToSend } from "../taps.js";
import { savedFiles } from "./recordings.js";

/** It is offered only once the players have said what was right. */
export function misreadButton() {
  const save = () =>
    tapToSend("misread", {}, () =>
      tell(`Saved. ${may("owner") ? "You" : "An owner"} can download it on the Camera screen.`),
    );
  const { camera, table } = app.state;
  return table.misread && camera.state === "working" && button("This was misread", save, { icon: "warning" });
}

export function misreadsCard() {
  if (!may("owner")) return null;
  const saved = savedFiles("misread");
  if (!saved.length && app.state.camera.state === "none") return null;
  return h(
    "section.card.stack",
    h("h2", "Misread throws"),
    h(
      "p.soft",
      "Put the throw right on the Play screen, then tap “This was misread”. Its pictures are saved here, to send with a bug report.",
    ),
    misreadButton(),
    saved,
  );
}
