// This screen's voice and look, and all that an owner looks after.

import { may, redraw, tell } from "../app.js";
import { canStayAwake } from "../awake.js";
import { devicesCard } from "../devices/joined.js";
import { ownRoleCard } from "../devices/own-role.js";
import { recordingsCard } from "../devices/recordings.js";
import { h } from "../dom.js";
import { backupCard } from "../owner/backups.js";
import { machineCard } from "../owner/machine.js";
import { settingsCard } from "../owner/setting-forms.js";
import { button, field, heading, pick, toggle } from "../parts.js";
import { prefer, preferences } from "../preferences.js";
import { confirmFirst } from "../sheet.js";
import { tapToSend } from "../taps.js";
import { canSpeak, setVoice } from "../voice.js";

export const tab = "settings";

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
  Enter: "Bank the points typed, with Score only",
};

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
    "The scorekeeper will ask about an unclear face again until it has learnt it. No game or score is lost.",
    "Forget them",
    () => tapToSend("album/forget", {}, () => tell("The scorekeeper has forgotten your dice.")),
  );
}

function yourDice() {
  return h(
    "section.card.stack",
    h("h2", "Your dice"),
    field(
      "What the scorekeeper has learnt",
      "It remembers your answers, such as a logo for the 1. If it has learnt a face wrongly, let it start again.",
      button("Forget", forget),
    ),
  );
}

export function view() {
  const keys = Object.entries(KEYS).map(([key, what]) => h("div", h("dt", h("kbd", key)), h("dd", what)));
  return h(
    "div.page",
    heading("Settings"),
    h(
      "div.columns",
      h("div.stack", thisScreen(), may("owner") && [settingsCard(), yourDice(), recordingsCard()]),
      h(
        "div.stack",
        may("owner") ? devicesCard() : ownRoleCard(),
        may("owner") && [backupCard(), machineCard()],
        may("player") && h("section.card.stack", h("h2", "Keyboard"), h("dl.keys", keys)),
      ),
    ),
  );
}
