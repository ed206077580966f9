// What stands around every screen: the tabs, and whatever the table has to say.

import { complain, post } from "./api.js";
import { app, redraw, tell } from "./app.js";
import { diceRow } from "./dice.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { button, iconButton, problem } from "./parts.js";
import { preferences } from "./preferences.js";
import { tapOnce } from "./taps.js";
import { canSpeak, setVoice } from "./voice.js";

const TABS = [
  ["play", "Play", "die"],
  ["start", "New game", "add"],
  ["history", "History", "clock"],
  ["players", "Players", "people"],
  ["camera", "Camera", "camera"],
  ["settings", "Settings", "sliders"],
];
const CAMERA_IS_WELL = ["none", "starting", "working"];

let hidden = [];

export function topBar(current, attributes) {
  const tabs = TABS.filter(([name]) => name !== "play" || app.state.game).map(([name, label, picture]) =>
    h(
      "a",
      { key: name, href: `#/${name}`, "aria-current": name === current && "page" },
      icon(picture),
      h("span", label),
    ),
  );
  const switchVoice = () => {
    setVoice(!preferences.voice);
    redraw();
  };
  return h(
    "header.top",
    attributes,
    h("span.brand", h("img", { src: "/static/icon.svg", alt: "" }), h("span", "Dice Companion")),
    h("nav", { "aria-label": "Screens" }, tabs),
    canSpeak &&
      iconButton(
        preferences.voice ? "voice" : "muted",
        preferences.voice ? "Turn the voice off" : "Turn the voice on",
        switchVoice,
      ),
  );
}

function banner(picture, text, ...buttons) {
  return h("div.banner", { role: "alert" }, icon(picture), h("span", text), buttons);
}

/** OK hides a notice on this screen for as long as that trouble lasts. The table forgets one of storage. */
function noticeBanners({ notices }) {
  hidden = hidden.filter((id) => notices.some((notice) => notice.id === id));
  const hide = (id) => {
    if (id === "storage") tapOnce("notices/dismiss");
    else hidden.push(id);
    redraw();
  };
  return notices
    .filter(({ id }) => !hidden.includes(id))
    .map(({ id, text }) =>
      banner(
        "warning",
        text,
        button("OK", () => hide(id)),
      ),
    );
}

export function banners(attributes) {
  const { asking, camera } = app.state;
  const answer = (allow) => () => post("devices/answer", { allow }).catch(complain);
  return h(
    "aside.banners",
    { "aria-label": "Notices", ...attributes },
    app.link !== "live" && banner("redo", "Out of touch with the table. Catching up…"),
    asking &&
      banner(
        "tablet",
        [h("b", asking.name), ` asks to join. ${asking.how}`],
        button("Let it in", answer(true), { look: "primary" }),
        button("No", answer(false)),
      ),
    !CAMERA_IS_WELL.includes(camera.state) && banner("camera", camera.message),
    noticeBanners(app.state),
  );
}

/** The latest message. The Play screen shows refusals itself, among the dice. */
export function toast(playing) {
  const { message } = app;
  if (!message || (message.bad && playing)) return null;
  return h(
    "aside.toast",
    { "aria-label": "Message", onclick: () => tell(null) },
    message.bad ? problem(message.text) : h("p.good-news", { role: "status" }, icon("check"), message.text),
  );
}

export function emptyState(faces, title, words, ...more) {
  return h(
    "div.empty.felt",
    h("div", { "aria-hidden": true }, diceRow(faces)),
    h("h2", title),
    h("p", words),
    more,
  );
}

export const waiting = {
  tab: "waiting",
  view: () =>
    h(
      "div.page.alone",
      h("h1", "Dice Companion"),
      app.link === "lost" &&
        emptyState(
          [1, 1],
          "The table is not answering",
          "Check that it is switched on. This page keeps trying.",
        ),
    ),
};
