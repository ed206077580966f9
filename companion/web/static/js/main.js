// Picks the screen that the address names, and draws the page around it.

import { app, drawWith, redraw, tell } from "./app.js";
import { stayAwake } from "./awake.js";
import { connect, onState } from "./connection.js";
import { h, patch } from "./dom.js";
import { fit } from "./fit.js";
import { preferences } from "./preferences.js";
import * as camera from "./screens/camera.js";
import * as fairness from "./screens/fairness.js";
import * as game from "./screens/game.js";
import * as history from "./screens/history.js";
import * as join from "./screens/join.js";
import * as play from "./screens/play.js";
import * as players from "./screens/players.js";
import * as settings from "./screens/settings.js";
import * as setup from "./screens/setup.js";
import * as start from "./screens/start.js";
import { closeSheet, sheetIsOpen, sheetView } from "./sheet.js";
import { banners, toast, topBar, waiting } from "./shell.js";
import { dropStrayClick } from "./taps.js";
import { speak, unlockVoice } from "./voice.js";

// A screen has `tab` and `view()`, and may have `enter(argument)`, `refresh()` and `onKey(key)`.
const SCREENS = { camera, fairness, game, history, play, players, settings, setup, start };
const darkRoom = matchMedia("(prefers-color-scheme: dark)");

let entered = null;
let screen = null;
let news = "";

function route() {
  const [name, argument] = location.hash.slice(2).split("/");
  if (app.link === "locked") return [join, name === "join" ? argument : undefined];
  if (!app.state) return [waiting];
  if (!Object.keys(SCREENS).includes(name)) {
    window.history.replaceState(null, "", "#/play");
    return route();
  }
  return [name === "play" && !app.state.game ? start : SCREENS[name], argument];
}

function draw() {
  const [next, argument] = route();
  if (next !== screen || entered !== location.hash) {
    [screen, entered] = [next, location.hash];
    closeSheet();
    if (screen.enter) screen.enter(argument);
  }
  const dark = preferences.theme === "auto" ? darkRoom.matches : preferences.theme === "dark";
  document.documentElement.className = dark ? "dark" : "";
  const behind = sheetIsOpen() ? { "aria-hidden": true, inert: "" } : {};
  const arrive = (main) => main.focus({ preventScroll: true });
  patch(document.body, [
    app.state && topBar(screen.tab, behind),
    app.state && banners(behind),
    h(
      "main",
      { key: `${screen.tab}${entered}`, tabindex: -1, mounted: arrive, ...behind },
      screen.view(),
      h("p.unseen", { role: "status" }, news),
    ),
    !sheetIsOpen() && toast(screen === play),
    sheetView(),
  ]);
  fit();
  stayAwake(screen === play && !app.state.game.over);
}

onState((events, before) => {
  if (events.length) {
    news = events.map((event) => event.text).join(" ");
    speak(news);
  }
  if (!before) return;
  if (screen === play && (app.state.game || {}).id !== (before.game || {}).id) closeSheet();
  if (before.version !== app.state.version && screen.refresh) screen.refresh();
});

document.addEventListener("keydown", (event) => {
  unlockVoice();
  const typing = event.target.matches("input, select");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || sheetIsOpen()) return;
  if (screen.onKey && screen.onKey(event.key.toLowerCase())) event.preventDefault();
});
document.addEventListener("click", unlockVoice, true);
document.addEventListener("click", dropStrayClick, true);
window.addEventListener("hashchange", () => tell(null));
window.addEventListener("resize", redraw);
document.fonts.ready.then(redraw);
darkRoom.addListener(redraw);

drawWith(draw);
redraw();
connect();
