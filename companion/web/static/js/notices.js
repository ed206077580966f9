// Whatever the scorekeeper has to say besides the game: a device that asks to join, or a part that has failed.

import { app, may, redraw } from "./app.js";
import { roleNamed, ROLES } from "./devices/roles.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { button, field } from "./parts.js";
import { beTheCamera, phone, stopBeingTheCamera } from "./phone/camera.js";
import { closeSheet, openSheet } from "./sheet.js";
import { tapToSend } from "./taps.js";

const CAMERA_IS_WELL = ["none", "starting", "working"];

const READING_MS = 600; // A sooner tap was meant for what the notice has covered.

let hidden = [];
let asked = {};

/** OK hides a trouble on this screen for as long as it lasts. The scorekeeper forgets one of storage for an owner. */
function troubles({ camera, notices: told }, withCamera) {
  const all =
    CAMERA_IS_WELL.includes(camera.state) || !withCamera
      ? told
      : [{ id: "camera", text: camera.message }, ...told];
  hidden = hidden.filter((id) => all.some((notice) => notice.id === id));
  const hide = (id) => () => {
    if (id === "storage" && may("owner")) tapToSend("notices/dismiss");
    else hidden.push(id);
    redraw();
  };
  return all
    .filter(({ id }) => !hidden.includes(id))
    .map(({ id, text }) => ({ id, picture: "warning", text, buttons: button("OK", hide(id)) }));
}

function chooseRole({ id, name }) {
  const offer = ({ value: role, label, one, does }) =>
    field(
      label,
      `It ${does}.`,
      button(`As ${one}`, () => tapToSend("devices/answer", { allow: true, id, role }, closeSheet)),
    );
  openSheet(`Let ${name} in`, () => ROLES.map(offer));
}

/** The most urgent is first. */
export function notices() {
  const asking = may("owner") && app.state.asking;
  const withCamera = !location.hash.startsWith("#/camera"); // That screen says it in its own place.
  if (asking && asking.id !== asked.id) asked = { id: asking.id, at: performance.now() };
  const answer = (allow) => () =>
    performance.now() - asked.at > READING_MS && tapToSend("devices/answer", { allow, id: asking.id });
  return [
    app.link !== "live" && {
      id: "link",
      picture: "redo",
      text: "Out of touch with the scorekeeper. Catching up…",
    },
    asking && {
      id: "asking",
      picture: "tablet",
      text: [h("b", asking.name), ` asks to join, as ${roleNamed(asking.role).one}.`],
      buttons: [
        button("Let it in", answer(true), { look: "primary" }),
        button("Role", () => chooseRole(asking)),
        button("No", answer(false)),
      ],
    },
    withCamera &&
      phone.problem && {
        id: "phone",
        picture: "warning",
        text: phone.problem,
        buttons: [button("Try again", beTheCamera), button("OK", stopBeingTheCamera)],
      },
    ...(may("player") ? troubles(app.state, withCamera) : []),
  ].filter(Boolean);
}

/** Where its room is fixed and its words do not fit, fit.js shows the button that gives them all. */
export function banner({ id, picture, text, buttons }) {
  const more = () => openSheet("Notice", () => h("p", text));
  return h(
    "div.banner",
    { key: id },
    icon(picture),
    h("span.clipped", { role: "alert" }, text),
    button("More", more, { look: "more" }),
    buttons,
  );
}
