// What the Camera screen says on the device that is the camera, or has failed to be.

import { app } from "../app.js";
import { awake, canStayAwake } from "../awake.js";
import { h } from "../dom.js";
import { button, link, problem } from "../parts.js";
import { beTheCamera, phone, stopBeingTheCamera } from "./camera.js";

const AIM = "Stand it firmly, about two hands above the dice, and plug it in.";

function howToStayAwake() {
  if (!canStayAwake) return " In its settings, stop the screen from locking by itself.";
  return awake.refused ? " Tap this page once, so that the screen stays on." : "";
}

export function phoneCard() {
  if (!phone.on && !phone.problem) return null;
  const [title, words] = !phone.on
    ? ["This device is not the camera", null]
    : phone.seeing
      ? ["This phone is the camera", AIM + howToStayAwake()]
      : ["Starting the camera", !phone.problem && "If the browser asks, tap Allow."];
  return h(
    "section.card.stack",
    h("h2", title),
    words && h("p.soft", words),
    problem(phone.problem),
    h(
      "div.row",
      phone.on
        ? phone.seeing &&
            link(app.state.game ? "Go to the game" : "Start a game", "#/play", { look: "primary" })
        : button("Try again", beTheCamera, { look: "primary" }),
      button(phone.on ? "Stop" : "OK", stopBeingTheCamera),
    ),
  );
}
