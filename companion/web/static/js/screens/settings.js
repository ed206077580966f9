// This screen's voice and look, what the table has learnt of the dice, and the devices that have joined the table.

import { complain, poll, post } from "../api.js";
import { change, redraw, tell } from "../app.js";
import { canStayAwake } from "../awake.js";
import { h } from "../dom.js";
import { button, count, field, heading, pick, toggle } from "../parts.js";
import { prefer, preferences } from "../preferences.js";
import { when } from "../records/record.js";
import { confirmFirst, openSheet } from "../sheet.js";
import { canSpeak, setVoice } from "../voice.js";

export const tab = "settings";

const INVITE = "Join another device";
const THEMES = [
  { value: "auto", label: "Auto" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];
const KEYS = {
  K: "Keep",
  B: "Bank",
  U: "Undo",
  R: "Read the tray now",
  T: "Throw, in the demo",
  "1 to 6": "Tap a die in",
};

const shown = { joined: null };

function invitation({ code, seconds, addresses, qr, reachable }) {
  if (!reachable)
    return h(
      "p",
      "This table answers only its own machine. To let others in, start it with ",
      h("b", "--host 0.0.0.0"),
      ".",
    );
  return h(
    "div.invitation",
    h("img", { src: qr, alt: "A QR code that joins this table" }),
    h(
      "div.stack",
      h("p", "Point the other device’s camera at this, on the same Wi-Fi. Or open"),
      h(
        "ul",
        addresses.map((address) => h("li", h("b", address))),
      ),
      h("p", "and type"),
      h("p.code", code),
      h("p.soft", `The code lasts ${count(Math.round(seconds / 60), "minute")}.`),
    ),
  );
}

function invite() {
  post("devices/code").then((offer) => openSheet(INVITE, () => invitation(offer)), complain);
}

function device({ id, name, joined, this: mine }) {
  const remove = () =>
    confirmFirst(
      `Remove ${name}?`,
      "It will see nothing of the table until it joins again.",
      "Remove it",
      () => post(`devices/${id}/delete`).then((left) => change(shown, { joined: left }), complain),
    );
  return field(
    [h("bdi", name), " ", mine && h("span.tag", "this one")],
    `Joined ${when(joined)}`,
    button("Remove", remove, { "aria-label": `Remove ${name}` }),
  );
}

const andRedraw = (set) => (value) => {
  set(value);
  redraw();
};

function thisScreen() {
  const setTheme = andRedraw((theme) => prefer("theme", theme));
  const awake = canStayAwake
    ? "The screen stays on during a game."
    : "This browser cannot keep the screen on. On an iPad, set Display & Brightness, Auto-Lock to Never. " +
      "On Android, raise Display, Screen timeout.";
  return h(
    "section.card.stack",
    h("h2", "This screen"),
    canSpeak &&
      field(
        "Voice",
        "Calls each roll, score and turn.",
        toggle("Voice", preferences.voice, andRedraw(setVoice)),
      ),
    field("Look", null, pick("Look", THEMES, preferences.theme, setTheme)),
    field("Staying awake", awake),
  );
}

function forget() {
  confirmFirst(
    "Forget your dice?",
    "The table will ask about an unclear face again until it has learnt it. No game or score is lost.",
    "Forget them",
    () => post("album/forget").then(() => tell("The table has forgotten your dice."), complain),
  );
}

function yourDice() {
  return h(
    "section.card.stack",
    h("h2", "Your dice"),
    field(
      "What the table has learnt",
      "It remembers your answers, such as a logo for the 1. If it has learnt a face wrongly, let it start again.",
      button("Forget", forget),
    ),
  );
}

function devices() {
  return h(
    "section.card.stack",
    { mounted: poll(shown, "joined", "devices", 2000) },
    h("h2", "Devices"),
    h("p.soft", "Any phone, tablet or television on the same network can show the game, once it has joined."),
    button(INVITE, invite, { look: "primary", icon: "tablet" }),
    shown.joined && shown.joined.devices.map(device),
  );
}

export function view() {
  const keys = Object.entries(KEYS).map(([key, what]) => h("div", h("dt", h("kbd", key)), h("dd", what)));
  return h(
    "div.page",
    heading("Settings"),
    h(
      "div.columns",
      h("div.stack", thisScreen(), yourDice()),
      h("div.stack", devices(), h("section.card.stack", h("h2", "Keyboard"), h("dl.keys", keys))),
    ),
  );
}
