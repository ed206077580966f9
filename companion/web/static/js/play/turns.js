// The list of turns, from which any earlier move can be corrected, added or deleted.

import { app, change } from "../app.js";
import { die, diceRow, faceButtons, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, iconButton, named, number, pick, problem } from "../parts.js";
import { isSeatChange, moveInWords, readMove } from "../records/moves.js";
import { playersOf } from "../records/record.js";
import { adjustForm, scoreForm } from "../records/scoring.js";
import { backButton, openSheet } from "../sheet.js";
import { correctRoll, propose } from "./correct.js";

export const PAGE = 20;
const ADDABLE = [
  { value: "roll", label: "A roll" },
  { value: "keep", label: "A keep" },
  { value: "bank", label: "A bank" },
];
const SCORE = { value: "score", label: "A score without dice" };

const choicesAt = (record, index) => fetched(`corrections/choices/${index}?game=${record.id}`);

/** Gives what to call with the move that is to be inserted at `index`, or to replace the one there. */
const edit = (record, action, index) => (move) =>
  propose({ game: record.id, action, index, move }, record.moves[index]);

function addMove(record, index) {
  const draft = { kind: "roll", faces: [], box: null, points: "" };
  const played = ADDABLE.filter(
    ({ value }) => value === "roll" || record.moves.some((move) => parseMove(move).kind === value),
  );
  const insert = edit(record, "insert", index);
  const add = () => insert([draft.kind, ...draft.faces].join(" "));
  const withDice = () => [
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
  ];
  openSheet("Add what was missed", () => {
    const entry = (choicesAt(record, index).data || {}).without_dice;
    const kinds = entry ? [...played, SCORE] : played;
    return [
      kinds.length > 1 &&
        pick("What was missed", kinds, draft.kind, (kind) => change(draft, { kind, faces: [] })),
      draft.kind === SCORE.value
        ? [entry && scoreForm(entry, draft, insert), h("div.row", backButton())]
        : withDice(),
    ];
  });
}

/** Offers whatever else could have been chosen or entered in place of this move. */
function changeMove(record, { index, move }) {
  const { kind, name, points } = readMove(move);
  const draft = { name, box: name, sign: points < 0 ? "-" : "", points: String(Math.abs(points)) };
  const replace = edit(record, "replace", index);
  const alike = (choice) => parseMove(choice.move).kind === kind;
  const offer = (choice) => button(choice.label, () => replace(choice.move));
  const instead = ({ choices, without_dice: entry }) => {
    if (kind === "adjust") return adjustForm(record, draft, replace);
    if (entry) return scoreForm(entry, draft, replace);
    const others = choices.filter((choice) => choice.move !== move);
    if (!others.length) return h("p.soft", "Nothing else could be chosen there.");
    return h("div.row", [...others.filter(alike), ...others.filter((choice) => !alike(choice))].map(offer));
  };
  openSheet("What was it really?", () => {
    const { data, error } = choicesAt(record, index);
    return [
      h("p", "It was counted as: ", moveInWords(move)),
      data ? instead(data) : problem(error),
      h("div.row", backButton()),
    ];
  });
}

/** A finished game takes no more moves, so the points go in before its last. */
export function putScoreRight(record) {
  const draft = { name: record.players[0], sign: "", points: "" };
  const insert = edit(record, "insert", record.adjust_at);
  openSheet("Put a score right", () => adjustForm(record, draft, insert));
}

function editable(entry, record) {
  const { index, move, dice } = entry;
  if (entry.source === "computer") return h("li.past-move", { key: index }, moveInWords(move));
  const changeable = !dice.length && (!isSeatChange(entry) || parseMove(move).kind === "adjust");
  const correct = (each, at) =>
    h(
      "button.small-die",
      {
        type: "button",
        "aria-label": `Correct the ${each.face} of move ${index + 1}`,
        onclick: () => correctRoll(entry, at, record.id),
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
    changeable && iconButton("pencil", `Change move ${index + 1}`, () => changeMove(record, entry)),
    iconButton("add", `Add a move before move ${index + 1}`, () => addMove(record, index)),
    iconButton("trash", `Delete move ${index + 1}`, () => edit(record, "delete", index)()),
  );
}

/** A game's turns, the latest first, a page at a time. `list.shown` is how many. */
export function turnList(record, list, drawMove = ({ move }) => h("li.past-move", moveInWords(move))) {
  const players = playersOf(record);
  const result = (turn) =>
    turn.bust ? "Bust" : turn.points !== null && record.turn_unit && number(turn.points);
  // A change of seat between turns is nobody's turn, and names its own player. A skip does not.
  const isTurn = ({ moves }) => moves.some((it) => !isSeatChange(it) || it.move === "skip");
  const head = (turn) =>
    h(
      "div.turn-head",
      named(players[turn.seat]),
      h("span.soft", !turn.moves.every(isSeatChange) && turn.reason),
      h("b", result(turn)),
    );
  const latest = record.turns.slice(-list.shown).reverse();
  return [
    !latest.length && h("p.soft", "Nobody has rolled yet."),
    h(
      "ol.turns",
      latest.map((turn) =>
        h(
          "li",
          { key: turn.moves[0].index, class: { "seat-change": !isTurn(turn) } },
          isTurn(turn) && head(turn),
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

/** The turns of any stored game, to be corrected. */
export function showTurnsOf(id) {
  const list = { shown: PAGE };
  openSheet("Turns", () => {
    const { data: record, error } = fetched(`games/${id}`);
    if (!record) return problem(error);
    return [
      h(
        "div.field",
        h("p.field-words.soft", "The latest turn is first. Tap a die or a pencil to correct it."),
        !record.over &&
          button("Add a roll at the end", () => addMove(record, record.moves.length), { icon: "add" }),
      ),
      turnList(record, list, editable),
    ];
  });
}

export const showTurns = () => showTurnsOf(app.state.game.id);
