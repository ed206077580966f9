// The forms of a correction that has no dice: a turn's points, a box and its score, and points by hand.
// Each keeps what is entered in `draft`, and calls `onmove` with the move.

import { change, tell } from "../app.js";
import { h } from "../dom.js";
import { refusalOf, textBox } from "../messages.js";
import { button, field, form, menu, number, pick } from "../parts.js";
import { writeName } from "./moves.js";

const WAYS = [
  { value: "", label: "Add" },
  { value: "-", label: "Take away" },
];

function pointsForm(draft, onpoints) {
  const submit = () => {
    if (/^\s*(\d{1,9}|\d{1,3}([,\s]\d{3}){1,2})\s*$/.test(draft.points))
      onpoints(draft.points.replace(/\D/g, ""));
    else tell("Type the points as a whole number, such as 50.", true, "points");
  };
  return [
    form(
      submit,
      textBox("points", draft, "points", {
        "aria-label": "Points",
        placeholder: "Points",
        inputmode: "numeric",
      }),
      button("Use these points", null, { type: "submit", look: "primary" }),
    ),
    refusalOf("points"),
  ];
}

function boxForm(boxes, draft, onmove) {
  const { box, scores } = boxes.find((each) => each.box === draft.box) || boxes[0];
  const choices = boxes.map((each) => ({ value: each.box, label: each.label }));
  return [
    field(
      "Box",
      "Choose the box, and then tap its score.",
      menu("Box", choices, box, (chosen) => change(draft, { box: chosen })),
    ),
    h(
      "div.row",
      scores.map((score) => button(number(score), () => onmove(`score ${box} ${score}`))),
    ),
  ];
}

/** `entry` is a game's `without_dice`, and `draft` is { box, points }. */
export function scoreForm(entry, draft, onmove) {
  if (entry.kind === "boxes") return boxForm(entry.boxes, draft, onmove);
  return pointsForm(draft, (points) => onmove(`points ${points}`));
}

/** `draft` is { name, sign, points }. */
export function adjustForm(record, draft, onmove) {
  const players = record.players.map((name, seat) => ({
    value: name,
    label: `${name} (${number(record.scores[seat])})`,
  }));
  return [
    field(
      "Whose score",
      null,
      menu("Whose score", players, draft.name, (name) => change(draft, { name })),
    ),
    pick("Add or take away", WAYS, draft.sign, (sign) => change(draft, { sign })),
    pointsForm(draft, (points) => onmove(`adjust ${writeName(draft.name)} ${draft.sign}${points}`)),
  ];
}
