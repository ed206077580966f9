// Keep and Bank, as beside the tray: a tap, or a hold. Each is captioned by what it does now.

import { app } from "../app.js";
import { parseMove } from "../dice.js";
import { h } from "../dom.js";
import { forgetClick } from "../finger.js";
import { gameTap, sendMove } from "../taps.js";
import { entry, keeps, plannedKeep, requireNoEntry, tickAll } from "./keeps.js";
import { endRoll, rollOfAnySize } from "./pad.js";
import { tileButtons } from "./tiles.js";
import { pointsButtons, takesPoints } from "./without-dice.js";

const HOLD_MS = 1000;

let timer = 0;
let held = false;

/** Sends a press or a move that scores the dice as they lie. */
export function score(path, body) {
  gameTap(() => {
    requireNoEntry();
    return sendMove(path, body);
  });
}

/** The box that the screen's Score button would fill, if there is one. */
export function litBox() {
  const { game, table } = app.state;
  const boxes = game.choices.filter((choice) => parseMove(choice.move).kind === "score");
  const mayScore = !table.throw && !game.standings[game.seat].computer;
  const find = (move) => boxes.find((box) => box.move === move);
  return mayScore && (find(table.highlight) || find(table.suggested) || boxes[0]);
}

/** A real Keep button has to step through the boxes. On a screen they are tapped, so there it only keeps. */
function besideACard(box) {
  const [planned, [best]] = [plannedKeep(), keeps(app.state.game)];
  const keep = planned
    ? { action: "Untick the kept dice", act: () => tickAll(null) }
    : best
      ? { action: best.label, act: () => tickAll(best) }
      : { idle: "Tap a box to score it", act: () => null };
  return {
    keep: { caption: "Keep", ...keep },
    bank: { caption: "Score", action: box.label, act: () => score("moves", { move: box.move }) },
  };
}

function meaning(name) {
  const { buttons, captions } = app.state.table;
  const box = litBox();
  if (box) return besideACard(box)[name];
  if (takesPoints()) return pointsButtons()[name];
  if (name === "bank" && rollOfAnySize() && entry.faces.length)
    return { caption: "Done", action: "That is all the dice", act: endRoll };
  if (tileButtons()) return tileButtons()[name];
  const act = name === "keep" ? () => send("keep") : () => score("buttons/bank");
  return { caption: captions[name], action: buttons[name], act, repeats: name === "keep" };
}

function send(name) {
  gameTap(() => sendMove(`buttons/${name}`));
}

export function press(name) {
  if (name.startsWith("hold-")) send(name);
  else meaning(name).act();
}

function bigButton(name) {
  const { caption, action, idle = "Not needed now", repeats } = meaning(name);
  const onHold = app.state.table.buttons[`hold-${name}`];
  const letGo = () => clearTimeout(timer);
  const hold = () => {
    held = true;
    forgetClick();
    press(`hold-${name}`);
  };
  return h(
    `button.big.${name}`,
    {
      type: "button",
      class: { idle: !action },
      "aria-keyshortcuts": name[0].toUpperCase(),
      "data-repeats": repeats && "",
      onpointerdown: () => {
        held = false;
        letGo();
        if (onHold) timer = setTimeout(hold, HOLD_MS);
      },
      onpointerup: letGo,
      onpointerleave: letGo,
      onpointercancel: letGo,
      oncontextmenu: (event) => event.preventDefault(),
      onclick: () => {
        if (!held) press(name);
        held = false;
      },
    },
    h("span.cap", caption),
    h("span.action.snug", h("b", action || idle), onHold && h("small", `Hold: ${onHold}`)),
  );
}

export function twoButtons() {
  return h("section.two-buttons", { "aria-label": "The two buttons" }, bigButton("keep"), bigButton("bank"));
}
