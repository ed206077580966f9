// Putting a move right: for a roll, tap the die and then the value. Nothing later is dropped before it has been shown.

import { get, Refusal } from "../api.js";
import { app, change, tell } from "../app.js";
import { die, FACES } from "../dice.js";
import { h } from "../dom.js";
import { button, count, named, number, table } from "../parts.js";
import { isSeatChange, moveInWords } from "../records/moves.js";
import { playersOf } from "../records/record.js";
import { backButton, backOneSheet, closeSheet, openSheet } from "../sheet.js";
import { send, tap, tapToSend } from "../taps.js";

const LISTED = 6;

/** The game that is to be corrected, as long as the move at the edit's index is still `was`. */
async function stillAsChosen(edit, was) {
  const record = await get(`games/${edit.game}`);
  if (record.moves[edit.index] !== was)
    throw new Refusal("That move has changed since you chose it. Choose it again.");
  return record;
}

/** Moves on the table overtake a correction of that game, but not of one from History. */
async function apply(edit, was, record, { version }) {
  if (!record.current) await stillAsChosen(edit, was);
  await send("corrections", record.current ? { ...edit, version } : edit);
  closeSheet();
  if (!record.current) tell("The game is corrected.");
}

/** What becomes of a game that was over. */
function newEnding(record, { over, turn, winners }) {
  if (!over) {
    const then = record.current ? "" : " It could be resumed from History.";
    return `This leaves the game unfinished, with ${turn} to play and no winner.${then}`;
  }
  if (String(winners) === String(record.winners)) return null;
  return `${winners.join(" and ") || "Nobody"} would win.`;
}

function consequences(edit, was, record, preview) {
  const { before, after, changed, dropped, needs } = preview;
  const total = (seat) => (seat < after.length ? number(after[seat]) : "Not in the game");
  const scores = playersOf(record)
    .filter(({ seat }) => before[seat] !== after[seat])
    .map((player) => [named(player), number(before[player.seat]), h("b", total(player.seat))]);
  const ending = record.over && newEnding(record, preview);
  return [
    ending && h("p.remark", h("b", ending)),
    (needs || !scores.length) &&
      h("p.advice", needs ? `First, a missing move has to be played. ${needs}` : preview.text),
    needs && h("p", "The later turns are kept, and come back after that."),
    !needs && scores.length > 0 && table(["Player", "Now", "Would be"], scores),
    changed.length > 0 &&
      h(
        "ul",
        changed.map(({ text }) => h("li", text)),
      ),
    dropped.length > 0 && [
      h("h3", `${count(dropped.length, "later move")} would be dropped`),
      h(
        "ul.stack",
        dropped
          .slice(0, LISTED)
          .map(({ player, move, why }) =>
            h(
              "li",
              !isSeatChange({ move }) && [h("bdi", player), ": "],
              moveInWords(move),
              h("p.soft", why.text),
            ),
          ),
      ),
      dropped.length > LISTED && h("p.soft", `And ${dropped.length - LISTED} more.`),
    ],
    h(
      "div.row",
      button("Make the change", () => tap(() => apply(edit, was, record, preview)), {
        look: dropped.length ? "danger" : "primary",
      }),
      preview.either &&
        button(preview.shift ? "Keep later moves with their players" : "Pass later moves along", () =>
          propose({ ...edit, shift: !preview.shift }, was),
        ),
      backButton(),
    ),
  ];
}

/**
 * Tries `edit`, which is { game, action, index, move }, against the rules. On the table, a new face that
 * disturbs nothing is set at once; anything else is shown first.
 */
export function propose(edit, was) {
  tap(async () => {
    const { version } = app.state;
    const record = await stillAsChosen(edit, was);
    const preview = await send("corrections/preview", record.current ? { ...edit, version } : edit);
    const { needs, dropped, changed } = preview;
    const disturbs = needs || dropped.length || changed.length || (record.over && newEnding(record, preview));
    if (edit.action === "replace" && record.current && !disturbs && !("shift" in edit))
      return apply(edit, was, record, preview);
    if ("shift" in edit) backOneSheet();
    return openSheet("This is what would change", () => consequences(edit, was, record, preview));
  });
}

function chooser(draft, onface) {
  const { dice, which } = draft;
  const chosen = dice[which];
  const choose = (each, place) =>
    h(
      "button",
      {
        type: "button",
        "aria-label": `Die ${place + 1}, read as ${each.face}`,
        "aria-pressed": place === which,
        onclick: () => change(draft, { which: place }),
      },
      die(each.face),
    );
  const value = (face) =>
    h("button", { type: "button", "aria-label": `It is a ${face}`, onclick: () => onface(face) }, die(face));
  return [
    dice.length > 1 && h("div.which", dice.map(choose)),
    chosen &&
      h(
        "div.correction.felt",
        h(
          "figure",
          chosen.crop
            ? h("img", { src: chosen.crop, alt: "This die, as the camera saw it" })
            : die(chosen.face),
          h("figcaption", `Counted as ${chosen.face}`),
        ),
        h(
          "div.stack",
          h("h3", "What does it show?"),
          h(
            "div.faces",
            [...(chosen.likely || FACES).filter((face) => face !== chosen.face), chosen.face].map(value),
          ),
        ),
      ),
  ];
}

const facesOf = (dice) => dice.map((each) => each.face);
const withFace = ({ dice, which }, face) =>
  dice.map((each, place) => (place === which ? { ...each, face } : each));

/** Corrects die `which` of a roll that stands: { index, dice }. `game` is its game's id. */
export function correctRoll({ index, dice }, which, game = app.state.game.id) {
  const was = `roll ${facesOf(dice).sort().join(" ")}`;
  const sorted = [...dice].sort((one, other) => one.face - other.face);
  const draft = { dice: sorted, which: sorted.indexOf(dice[which]) };
  const setFace = (face) => {
    // In the camera's order, so that the scorekeeper learns which of two dice that were read alike was wrong.
    const faces = dice.map((each) => (each === sorted[draft.which] ? face : each.face));
    if (face === sorted[draft.which].face) backOneSheet();
    else propose({ game, action: "replace", index, move: `roll ${faces.join(" ")}` }, was);
  };
  const remove = () => propose({ game, action: "delete", index }, was);
  openSheet("Correct a die", () => [
    chooser(draft, setFace),
    h("div.row", button("Delete this roll", remove, { icon: "trash" }), backButton()),
  ]);
}

/** Sets the faces of a throw that is not scored yet. Its dice may be too many or too few. */
export function correctThrow({ dice }, which) {
  const { version } = app.state;
  const draft = { dice, which };
  const set = () => tapToSend("faces", { faces: facesOf(draft.dice), version }, closeSheet);
  const setFace = (face) => {
    change(draft, { dice: withFace(draft, face) });
    const { question } = app.state.table;
    const onlyDoubt = draft.dice.every((each, place) => Boolean(each.doubt) === (place === draft.which));
    if (onlyDoubt && question && question.kind === "face") set();
  };
  const add = () => change(draft, { dice: [...draft.dice, { face: 1 }], which: draft.dice.length });
  const remove = () =>
    change(draft, { dice: draft.dice.filter((_, place) => place !== draft.which), which: 0 });
  openSheet("Set the dice", () => [
    chooser(draft, setFace),
    h(
      "div.row",
      button("These are the dice", set, { look: "primary", disabled: !draft.dice.length }),
      button("Add a die", add, { icon: "add" }),
      button("Not a die", remove, { icon: "trash", disabled: !draft.dice.length }),
    ),
  ]);
}
