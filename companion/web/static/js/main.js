// Picks the screen that the address names, and draws the page around it.

import { app, drawWith, may, redraw, tell } from "./app.js";
import { stayAwake } from "./awake.js";
import { connect, onState } from "./connection.js";
import { h, patch } from "./dom.js";
import { forgetTheRest } from "./fetched.js";
import { forgetClick, takeClick } from "./finger.js";
import { fit } from "./fit.js";
import { newsLog } from "./news.js";
import { beTheCamera, phone } from "./phone/camera.js";
import { keepPlace, restorePlaces } from "./places.js";
import { preferences } from "./preferences.js";
import * as camera from "./screens/camera.js";
import * as card from "./screens/card.js";
import * as fairness from "./screens/fairness.js";
import * as game from "./screens/game.js";
import * as history from "./screens/history.js";
import * as join from "./screens/join.js";
import * as play from "./screens/play.js";
import * as players from "./screens/players.js";
import * as settings from "./screens/settings.js";
import * as setup from "./screens/setup.js";
import * as standings from "./screens/standings.js";
import * as start from "./screens/start.js";
import * as television from "./screens/television.js";
import { closeSheet, sheetIsOpen, sheetView } from "./sheet.js";
import { banners, mayOpen, noGame, toast, topBar, waiting } from "./shell.js";
import { noteWhatIsShown } from "./taps.js";
import { unlockVoice } from "./voice.js";

// A screen has `tab` and `view()`, and may have `enter(argument)`, `onKey(key)`, `keepsPlace` and
// `fillsTheScreen`.
const SCREENS = {
  camera,
  card,
  fairness,
  game,
  history,
  play,
  players,
  settings,
  setup,
  standings,
  start,
  television,
};
const darkRoom = matchMedia("(prefers-color-scheme: dark)");

let entered = null;
let screen = null;
let role = null;

function route() {
  const [name, argument] = location.hash.slice(2).split("/");
  if (app.link === "locked") return [join, ["join", "phone"].includes(name) ? argument : undefined];
  if (!app.state) return [waiting];
  if (!Object.keys(SCREENS).includes(name) || !mayOpen(name)) {
    const filming = name === "phone" && may("player");
    if (filming) beTheCamera();
    window.history.replaceState(null, "", filming ? "#/camera" : "#/play");
    return route();
  }
  if (name === "play" && !app.state.game) return [may("player") ? start : noGame];
  return [SCREENS[name], argument];
}

function draw() {
  const [next, argument] = route();
  if (next !== screen || entered !== location.hash || role !== app.role) {
    [screen, entered, role] = [next, location.hash, app.role];
    closeSheet();
    tell(null);
    if (screen.enter) screen.enter(argument);
  }
  const dark = preferences.theme === "auto" ? darkRoom.matches : preferences.theme === "dark";
  document.documentElement.className = dark ? "dark" : "";
  const behind = sheetIsOpen() ? { "aria-hidden": true, inert: "" } : {};
  const arrive = (main) => {
    main.focus({ preventScroll: true });
    if (screen.keepsPlace) keepPlace(main, entered);
  };
  const framed = app.state && !screen.fillsTheScreen;
  document.body.className = screen === play ? "playing" : "";
  patch(document.body, [
    framed && topBar(screen.tab, screen === play, behind),
    framed && screen !== play && banners(behind),
    h("main", { key: `${screen.tab}${entered}`, tabindex: -1, mounted: arrive, ...behind }, screen.view()),
    newsLog(),
    app.sending && h("div.sending"),
    !sheetIsOpen() && screen !== play && toast(),
    sheetView(),
  ]);
  forgetTheRest();
  fit();
  restorePlaces();
  stayAwake(phone.on || screen === television || (screen === play && !app.state.game.over));
}

onState((_, before) => {
  if (before && screen === play && (app.state.game || {}).id !== (before.game || {}).id) closeSheet();
});

function onClick(event) {
  unlockVoice();
  takeClick(event);
  if (!event.detail) noteWhatIsShown(); // A screen reader's click has no finger before it.
}

document.addEventListener("keydown", (event) => {
  unlockVoice();
  noteWhatIsShown();
  const typing = event.target.matches("input, select");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || sheetIsOpen()) return;
  if (event.key !== "Enter" && event.key !== " ") forgetClick();
  if (may("player") && screen.onKey && screen.onKey(event.key.toLowerCase())) event.preventDefault();
});
document.addEventListener("pointerdown", noteWhatIsShown, true);
document.addEventListener("click", onClick, true);
window.addEventListener("hashchange", redraw);
window.addEventListener("resize", redraw);
document.fonts.ready.then(redraw);
darkRoom.addListener(redraw);

drawWith(draw);
redraw();
connect();
