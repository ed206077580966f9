// The sheet on which one box of a card is changed, moved or removed.

import { change, tell } from "../app.js";
import { die, FACES } from "../dice.js";
import { h } from "../dom.js";
import { marks, refusalOf, textBox } from "../messages.js";
import { button, field, iconButton, menu, pick } from "../parts.js";
import { control } from "../setup/control.js";
import { closeSheet, openSheet } from "../sheet.js";

const KINDS = [
  { value: "face", label: "One face" },
  { value: "alike", label: "Alike" },
  { value: "straights", label: "Straight" },
  { value: "any", label: "Any dice" },
];
const SCORES = { fit: "The dice that fit, added up", all: "All the dice, added up", points: "Fixed points" };

const groupsInWords = (sizes) => sizes.map((size) => `${size} alike`).join(" and ");
const scoresOf = ({ kind, scores }) => (kind === "any" && scores === "fit" ? "all" : scores);

export const labelOf = (box) => box.label.trim() || "A box with no name";

export function boxInWords(box, boxes) {
  const takes = {
    face: `The ${box.face}s, added up`,
    alike: groupsInWords(box.alike),
    straights: box.straights.map((faces) => faces.join("-")).join(" or "),
    any: "Any dice",
  };
  const scores = { fit: "those dice added up", all: "all the dice added up", points: `${box.points} points` };
  const after = boxes.find(({ id }) => id === box.after);
  return [
    takes[box.kind],
    box.kind !== "face" && `: ${scores[scoresOf(box)]}`,
    Number(box.served) > 0 && `, ${box.served} more if served`,
    after && `, only after ${labelOf(after)}`,
  ];
}

/** Every way to make groups of two or more out of at most so many dice, the largest group first. */
function groupings(dice, largest = dice) {
  const sizes = Array.from({ length: Math.max(0, Math.min(dice, largest) - 1) }, (_, at) => at + 2);
  return sizes.flatMap((size) => [[size], ...groupings(dice - size, size).map((rest) => [size, ...rest])]);
}

function faceRow(label, chosen, onface) {
  return h(
    "div.which",
    { role: "group", "aria-label": label },
    FACES.map((face) =>
      h(
        "button",
        { type: "button", "aria-pressed": chosen.includes(face), onclick: () => onface(face) },
        die(face),
      ),
    ),
  );
}

function groupsField(draft, box, set) {
  const most = draft.fields.sizes.find(({ name }) => name === "dice").max;
  const all = [...groupings(Math.min(Number(draft.card.dice) || most, most)), box.alike];
  const choices = [
    ...new Map(all.map((value) => [String(value), { value, label: groupsInWords(value) }])).values(),
  ];
  choices.sort((one, other) => one.value.length - other.value.length);
  return field(
    "Groups",
    "Each group is of a different face.",
    menu("Groups", choices, box.alike, (alike) => set({ alike }), marks("alike")),
    refusalOf("alike"),
  );
}

function straightsField({ straights }, set) {
  const row = (faces, at) => {
    const replace = (...others) =>
      set({ straights: [...straights.slice(0, at), ...others, ...straights.slice(at + 1)] });
    const turn = (face) =>
      replace(faces.includes(face) ? faces.filter((it) => it !== face) : [...faces, face].sort());
    return h(
      "div.straight",
      faceRow(`Straight ${at + 1}`, faces, turn),
      iconButton("trash", `Remove straight ${at + 1}`, () => replace(), { disabled: straights.length < 2 }),
    );
  };
  const add = () => set({ straights: [...straights, []] });
  return field(
    "Straights",
    "Tap the faces that are needed. Any one row will do.",
    h("div.stack", straights.map(row), button("Add another straight", add, { icon: "add" })),
    refusalOf("straights"),
  );
}

function scoresField(box, set) {
  const choices = Object.entries(SCORES)
    .filter(([value]) => box.kind !== "any" || value !== "fit")
    .map(([value, label]) => ({ value, label }));
  return field(
    "It scores",
    null,
    menu("It scores", choices, scoresOf(box), (scores) => set({ scores })),
  );
}

function placeFields(draft, box, set) {
  const at = draft.boxes.indexOf(box);
  const others = draft.boxes.filter((other) => other !== box);
  const places = ["At the top", ...others.map((other) => `Below ${labelOf(other)}`)];
  const move = (to) => {
    tell(null);
    change(draft, { boxes: [...others.slice(0, to), box, ...others.slice(to)] });
  };
  const earlier = others
    .filter((other, place) => place < at || other.id === box.after)
    .map((other) => ({ value: other.id, label: labelOf(other) }));
  const after = [{ value: "", label: "No other box" }, ...earlier];
  return [
    field(
      "Only after",
      "It scores only once that box has scored.",
      menu("Only after", after, box.after, (id) => set({ after: id }), marks("after")),
      refusalOf("after"),
    ),
    field(
      "Place on the card",
      null,
      menu(
        "Place on the card",
        places.map((label, value) => ({ value, label })),
        at,
        move,
      ),
    ),
  ];
}

function remove(draft, box) {
  draft.boxes = draft.boxes.filter((other) => other !== box);
  draft.boxes.filter(({ after }) => after === box.id).forEach((other) => (other.after = ""));
  closeSheet();
}

export function editBox(draft, box) {
  const set = (values) => {
    tell(null);
    change(box, values);
  };
  const numberField = (name, help) => {
    const option = draft.fields.box.find((each) => each.name === name);
    return field(
      option.label,
      help,
      control(option, box[name], (value) => set({ [name]: value })),
      refusalOf(name),
    );
  };
  openSheet("A box", () => [
    field("Name", null, textBox("label", box, "label", { "aria-label": "Name" }), refusalOf("label")),
    field(
      "It takes",
      null,
      pick("It takes", KINDS, box.kind, (kind) => set({ kind })),
    ),
    box.kind === "face" &&
      field(
        "Face",
        "It adds up the dice that show this, and counts toward the bonus.",
        faceRow("Face", [box.face], (face) => set({ face })),
      ),
    box.kind === "alike" && groupsField(draft, box, set),
    box.kind === "straights" && straightsField(box, set),
    box.kind !== "face" && [scoresField(box, set), box.scores === "points" && numberField("points")],
    numberField("served", "Extra points in a turn of one roll."),
    placeFields(draft, box, set),
    h(
      "div.row",
      button("Done", closeSheet, { look: "primary" }),
      button("Remove this box", () => remove(draft, box), {
        icon: "trash",
        disabled: draft.boxes.length < 2,
      }),
    ),
  ]);
}
