// What stands around every screen: the tabs, the notices and the latest message.

import { app, may, redraw } from "./app.js";
import { diceRow } from "./dice.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { messageView } from "./messages.js";
import { banner, notices } from "./notices.js";
import { iconButton } from "./parts.js";
import { preferences } from "./preferences.js";
import { canSpeak, setVoice } from "./voice.js";

const TABS = [
  ["play", "Play", "die"],
  ["start", "New game", "add"],
  ["history", "History", "clock"],
  ["players", "Players", "people"],
  ["camera", "Camera", "camera"],
  ["settings", "Settings", "sliders"],
];

const FOR_PLAYERS = ["camera", "card", "setup", "start"];

export const mayOpen = (name) => may("player") || !FOR_PLAYERS.includes(name);

/** In play, the most urgent notice stands in the bar, so that it moves nothing under a finger. */
export function topBar(current, playing, attributes) {
  const [notice] = playing ? notices() : [];
  const tabs = TABS.filter(([name]) =>
    name === "play" ? app.state.game || !may("player") : mayOpen(name),
  ).map(([name, label, picture]) =>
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
    { class: { noticed: notice }, ...attributes },
    h("span.brand", h("img", { src: "/static/icon.svg", alt: "" }), h("span", "Dice Companion")),
    notice && banner(notice),
    h("nav", { "aria-label": "Screens" }, tabs),
    canSpeak &&
      iconButton(
        preferences.voice ? "voice" : "muted",
        preferences.voice ? "Turn the voice off" : "Turn the voice on",
        switchVoice,
      ),
  );
}

export function banners(attributes) {
  return h("aside.banners", { "aria-label": "Notices", ...attributes }, notices().map(banner));
}

export function toast() {
  const message = messageView();
  return message && h("aside.toast", { "aria-label": "Message" }, message);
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

/** A watcher's, where the others start one. */
export const noGame = {
  tab: "play",
  view: () =>
    h(
      "div.page.alone",
      h("h1", "Dice Companion"),
      emptyState([5, 1, 6], "No game is on", "The scores appear here when one starts."),
    ),
};

export const waiting = {
  tab: "waiting",
  view: () =>
    h(
      "div.page.alone",
      h("h1", "Dice Companion"),
      app.link === "lost" &&
        emptyState(
          [1, 1],
          "The scorekeeper is not answering",
          "Check that it is switched on. This page keeps trying.",
        ),
    ),
};
