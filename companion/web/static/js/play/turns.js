// The list of turns, from which any earlier move can be corrected, added or deleted.

import { app, change } from "../app.js";
import { die, diceRow, faceButtons, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, iconButton, named, number, pick, problem } from "../parts.js";
import { playersOf } from "../records/record.js";
import { backButton, openSheet } from "../sheet.js";
import { correctRoll, moveInWords, propose } from "./correct.js";

export const PAGE = 20;
const ADDABLE = [
  { value: "roll", label: "A roll" },
  { value: "keep", label: "A keep" },
  { value: "bank", label: "A bank" },
];

function addMove(record, index) {
  const draft = { kind: "roll", faces: [] };
  const kinds = ADDABLE.filter(
    ({ value }) => value === "roll" || record.moves.some((move) => parseMove(move).kind === value),
  );
  const add = () =>
    propose({ action: "insert", index, move: [draft.kind, ...draft.faces].join(" ") }, record.moves[index]);
  openSheet("Add what was missed", () => [
    kinds.length > 1 &&
      pick("What was missed", kinds, draft.kind, (kind) => change(draft, { kind, faces: [] })),
    draft.kind !== "bank" &&
      h(
        "div.adding.felt.stack",
        h("p", draft.faces.length ? diceRow(draft.faces) : "Tap in each of its dice."),
        faceButtons((face) => change(draft, { faces: [...draft.faces, face] })),
      ),
    h(
      "div.row",
      button("Add it", add, { look: "primary", disabled: draft.kind !== "bank" && !draft.faces.length }),
      draft.faces.length > 0 &&
        button("Take a die back", () => change(draft, { faces: draft.faces.slice(0, -1) }), {
          icon: "erase",
        }),
      backButton(),
    ),
  ]);
}

/** Offers whatever else could have been chosen in place of this keep, box or bid. */
function changeChoice({ index, move }) {
  const alike = (choice) => parseMove(choice.move).kind === parseMove(move).kind;
  const offer = (choice) =>
    button(choice.label, () => propose({ action: "replace", index, move: choice.move }, move));
  openSheet("What was it really?", () => {
    const { data } = fetched(`corrections/choices/${index}`);
    const others = data ? data.choices.filter((choice) => choice.move !== move) : [];
    return [
      h("p", "It was counted as: ", moveInWords(move)),
      h("div.row", [...others.filter(alike), ...others.filter((choice) => !alike(choice))].map(offer)),
      data && !others.length && h("p.soft", "Nothing else could be chosen there."),
      h("div.row", backButton()),
    ];
  });
}

function editable(entry, record) {
  const { index, move, dice } = entry;
  if (entry.source === "computer") return h("li.past-move", { key: index }, moveInWords(move));
  const correct = (each, at) =>
    h(
      "button.small-die",
      {
        type: "button",
        "aria-label": `Correct the ${each.face} of move ${index + 1}`,
        onclick: () => correctRoll(entry, at),
      },
      die(each.face),
    );
  return h(
    "li.move",
    { key: index },
    h(
      "div",
      dice.length ? ["Roll ", dice.map(correct)] : moveInWords(move),
      " ",
      entry.corrected && h("span.tag", "corrected"),
    ),
    !dice.length && iconButton("pencil", `Change move ${index + 1}`, () => changeChoice(entry)),
    iconButton("add", `Add a move before move ${index + 1}`, () => addMove(record, index)),
    iconButton("trash", `Delete move ${index + 1}`, () => propose({ action: "delete", index }, move)),
  );
}

/** A game's turns, the latest first, a page at a time. `list.shown` is how many. */
export function turnList(record, list, drawMove = ({ move }) => h("li.past-move", moveInWords(move))) {
  const players = playersOf(record);
  const result = (turn) =>
    turn.bust ? "Bust" : turn.points !== null && record.turn_unit && number(turn.points);
  const latest = record.turns.slice(-list.shown).reverse();
  return [
    !latest.length && h("p.soft", "Nobody has rolled yet."),
    h(
      "ol.turns",
      latest.map((turn) =>
        h(
          "li",
          { key: turn.moves[0].index },
          h("div.turn-head", named(players[turn.seat]), h("span.soft", turn.reason), h("b", result(turn))),
          h(
            "ol",
            turn.moves.map((move) => drawMove(move, record)),
          ),
        ),
      ),
    ),
    latest.length < record.turns.length &&
      button("Earlier turns", () => change(list, { shown: list.shown + PAGE })),
  ];
}

export function showTurns() {
  const list = { shown: PAGE };
  openSheet("Turns", () => {
    const { data: record, error } = fetched(`games/${app.state.game.id}`);
    if (!record) return problem(error);
    return [
      h(
        "div.field",
        h("p.field-words.soft", "The latest turn is first. Tap a die or a pencil to correct it."),
        button("Add a roll at the end", () => addMove(record, record.moves.length), { icon: "add" }),
      ),
      turnList(record, list, editable),
    ];
  });
}
