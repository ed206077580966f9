// Scoring a whole turn without its dice: its points on a keypad, or a box and its score.

import { app, change, redraw } from "../app.js";
import { onState } from "../connection.js";
import { h } from "../dom.js";
import { button, named } from "../parts.js";
import { prefer, preferences } from "../preferences.js";
import { closeSheet, openSheet } from "../sheet.js";
import { gameTap, noteLostTap, requireAPause, sendMove } from "../taps.js";
import { afterKey, isNumberKey, keypad, scorePicker } from "./keypad.js";
import { entry, requireNoEntry, turnIsAsIn } from "./keeps.js";

const TASKS = { points: "roll, then enter the turn’s points", boxes: "roll, then tap a box and its score" };

const typed = { digits: "" };
let besideACamera = false; // With a camera the choice is not remembered.

const hasCamera = () => app.state.reader.state !== "off";

onState((_, before) => {
  if (!typed.digits || turnIsAsIn(before)) return;
  typed.digits = "";
  if (!app.sending) noteLostTap("The game moved on, so those points were not counted.");
});

/** How the turn that is due could be scored without dice, if it can. */
function offered() {
  const { game, table } = app.state;
  return !game.standings[game.seat].computer && !table.question && game.without_dice;
}

/** The same, if this screen has chosen to score that way. */
export function withoutDice() {
  return (hasCamera() ? besideACamera : preferences.withoutDice) && offered();
}

export const taskWithoutDice = () => withoutDice() && TASKS[withoutDice().kind];
export const takesPoints = () => withoutDice() && withoutDice().kind === "points";

function choose(on) {
  if (hasCamera()) besideACamera = on;
  else prefer("withoutDice", on);
  prefer("toldOfNoCamera", true);
  [typed.digits, entry.faces] = ["", []];
  redraw();
}

/** Goes from the dice to scores alone, or back. */
export function switchButton() {
  if (!offered()) return null;
  return withoutDice()
    ? button("Use dice", () => choose(false), { icon: "die", look: "switch" })
    : button("Score only", () => choose(true), { icon: "pencil", look: "switch" });
}

function type(key) {
  gameTap(
    () => {
      requireAPause();
      change(typed, { digits: afterKey(typed.digits, key) });
    },
    { anyTurn: true },
  );
}

export function pointsKey(key) {
  if (isNumberKey(key)) type(key);
  return isNumberKey(key);
}

/** What the two buttons do beside the keypad. */
export function pointsButtons() {
  const points = (amount) => sendMove("moves", { move: `points ${amount}` });
  const bank = () => gameTap(() => typed.digits && points(typed.digits), { anyTurn: true });
  const action = typed.digits && (Number(typed.digits) ? `Bank ${typed.digits}` : "No points");
  return {
    keep: typed.digits
      ? { caption: "Clear", action: "Start again", act: () => change(typed, { digits: "" }) }
      : { caption: "Bust", action: "No points", act: () => gameTap(() => points(0)) },
    bank: { caption: "Bank", action, idle: "Enter the points", act: bank },
  };
}

export function withoutDiceView() {
  const { kind, step } = withoutDice();
  return kind === "points"
    ? keypad(typed.digits, type, { step, beside: switchButton() })
    : h("div.no-camera", h("p.advice", "Tap a box on the card, then its score."), switchButton());
}

/** What a tap on the card's box with this label does before a roll, if anything. */
export function fillBox(label) {
  const { game, version } = app.state;
  const found = ((offered() || {}).boxes || []).find((box) => box.label === label);
  if (!found) return null;
  const fill = (points) =>
    gameTap(async () => {
      requireNoEntry();
      await sendMove("moves", { move: `score ${found.box} ${points}` });
      closeSheet();
    });
  return () =>
    openSheet(label, () =>
      app.state.version === version
        ? [h("p", named(game.standings[game.seat])), scorePicker(found.scores, fill)]
        : h("p", "The game has moved on. Close this, and look again."),
    );
}
