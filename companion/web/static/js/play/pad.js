// Tapping dice in: the roll is made as soon as the last die is tapped.

import { Refusal } from "../api.js";
import { app, change } from "../app.js";
import { die, faceButtons, FACES, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { iconButton } from "../parts.js";
import { inOrder } from "../taps.js";
import { keeps } from "./dice.js";

const SLOTS = 8; // Past this many dice, a count stands in for the row of places.

export const pad = { open: false, faces: [], at: null };

/** How many dice the next roll has, and the highlighted keep that goes before it. */
function nextRoll() {
  const { game, table } = app.state;
  if (game.over || game.standings[game.seat].computer) return { due: 0 };
  const keep = keeps(game).find((choice) => choice.move === table.highlight);
  return keep && (table.selected || !game.dice_due) ? { due: keep.then_roll, keep } : { due: game.dice_due };
}

const position = () => `${app.state.version} ${nextRoll().due}`;
const entered = () => (pad.at === position() ? pad.faces : []);

function enterFace(face) {
  inOrder(async (send) => {
    const { due, keep } = nextRoll();
    if (!due) throw new Refusal(`No roll is due. ${app.state.game.prompt}`);
    const faces = [...entered(), face];
    change(pad, { faces, at: position() });
    if (faces.length < due) return;
    try {
      if (keep && !app.state.table.selected) await send("select", { move: keep.move });
      await send("moves", { move: `roll ${faces.join(" ")}` });
    } finally {
      change(pad, { faces: [] });
    }
  });
}

const erase = () => inOrder(() => change(pad, { faces: entered().slice(0, -1) }));

export function padKey(key) {
  if (FACES.includes(Number(key))) {
    pad.open = true;
    enterFace(Number(key));
  } else if (key === "backspace") erase();
  else return false;
  return true;
}

export function padView() {
  const { due, keep } = nextRoll();
  const faces = entered();
  const slots = Array.from({ length: due }, (_, at) => die(faces[at], faces[at] ? "plain" : "ghost"));
  const what = due === 1 ? "the die" : `${due} dice`;
  return h(
    "div.pad",
    { role: "group", "aria-label": "Tap dice in" },
    h(
      "div.pad-words",
      h(
        "p",
        !due
          ? "No roll is due"
          : keep
            ? `Keep ${parseMove(keep.move).faces.join(" ")}, then tap in ${what}`
            : `Tap in ${what}`,
      ),
      due > SLOTS ? h("p", `${faces.length} so far`) : due > 1 && h("span.dice-row", slots),
    ),
    faceButtons(enterFace, !due),
    iconButton("erase", "Take the last die back", erase, { disabled: !faces.length }),
  );
}
