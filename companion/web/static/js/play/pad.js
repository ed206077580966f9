// Tapping dice in: the roll is made as soon as the last die is tapped.

import { Refusal } from "../api.js";
import { app, change } from "../app.js";
import { onState } from "../connection.js";
import { diceRow, die, faceButtons, FACES, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { click } from "../finger.js";
import { iconButton } from "../parts.js";
import { prefer } from "../preferences.js";
import { gameTap, noteLostTap, requireAPause, sendMove } from "../taps.js";
import { entry, plannedKeep, turnIsAsIn } from "./keeps.js";
import { takePhoto } from "./photo.js";

const SLOTS = 6; // Past this many dice, a count and the latest few stand in for the row of places.
const LATEST = 3;

export const pad = { open: false };

/** Whether the player says when the roll is whole. */
export const rollOfAnySize = () => nextRoll().due === Infinity;

/** How many dice the next roll has, and the keep that goes before it. */
function nextRoll() {
  const { game } = app.state;
  if (game.over || game.standings[game.seat].computer) return { due: 0 };
  if (game.any_number && game.purpose === "turn") return { due: Infinity };
  const keep = plannedKeep();
  return { due: keep ? keep.then_roll : game.dice_due, keep };
}

onState((_, before) => {
  if (!entry.faces.length || (before && turnIsAsIn(before))) return;
  if (app.sending && entry.faces.length === (entry.keep || {}).then_roll) return; // Its own keep has been chosen.
  entry.faces = [];
  if (!app.sending) noteLostTap("The game moved on, so those dice were not counted.");
});

/** Where one player rolls one die again and again, two quick taps are two rolls. */
function rollsOneDieAgain(due) {
  const { game, table } = app.state;
  return due === 1 && game.dice.length > 0 && table.roll.dice.length === 1;
}

async function sendRoll() {
  const { faces, keep } = entry;
  prefer("toldOfNoCamera", true);
  try {
    if (keep && !(app.state.table.selected && app.state.table.highlight === keep.move))
      await sendMove("select", { move: keep.move });
    await sendMove("moves", { move: `roll ${faces.join(" ")}` });
  } finally {
    change(entry, { faces: [] });
  }
}

export const endRoll = () => gameTap(() => entry.faces.length && sendRoll(), { anyTurn: true });

function enterFace(face) {
  const { double } = click;
  const enter = async () => {
    requireAPause();
    const [{ due, keep }, before] = [nextRoll(), entry.faces];
    if (!due) throw new Refusal(`It is not time to roll. ${app.state.game.prompt}`);
    if (double && !before.length && app.state.table.roll && (keep || !rollsOneDieAgain(due)))
      throw new Refusal("That was a double tap, so it counted once.");
    const faces = [...before, face];
    change(entry, { faces, keep });
    if (faces.length >= due) await sendRoll();
  };
  gameTap(enter, { anyTurn: true });
}

const erase = () => gameTap(() => change(entry, { faces: entry.faces.slice(0, -1) }), { anyTurn: true });

export function padKey(key) {
  if (FACES.includes(Number(key))) {
    pad.open = true;
    enterFace(Number(key));
  } else if (key === "backspace") erase();
  else return false;
  return true;
}

function instruction(due, keep) {
  if (!due) return "Nothing to roll now";
  if (due === Infinity) return "Tap in your dice";
  const what = due === 1 ? "the die" : `${due} dice`;
  return keep ? `Keep ${parseMove(keep.move).faces.join(" ")}, tap in ${what}` : `Tap in ${what}`;
}

export function padView() {
  const [{ due, keep }, { faces }] = [nextRoll(), entry];
  const slot = (_, at) => die(faces[at], faces[at] ? "plain" : "ghost");
  const soFar = [`${faces.length} so far `, faces.length > 0 && diceRow(faces.slice(-LATEST))];
  return h(
    "div.pad",
    { role: "group", "aria-label": "Tap dice in" },
    h(
      "div.pad-words.snug",
      h("p", instruction(due, keep)),
      due > SLOTS ? h("p", soFar) : h("span.dice-row", Array.from({ length: due }, slot)),
    ),
    faceButtons(enterFace, !due),
    faces.length
      ? iconButton("erase", "Take the last die back", erase, { key: "erase", "data-repeats": "" })
      : iconButton("camera", "Take a photo of the dice", takePhoto, { disabled: !due }),
  );
}
