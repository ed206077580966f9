// Putting a move right: for a roll, tap the die and then the value. Nothing later is dropped before it has been shown.

import { get, Refusal } from "../api.js";
import { app, change } from "../app.js";
import { die, diceRow, FACES, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { button, count, named, number, table } from "../parts.js";
import { backButton, backOneSheet, closeSheet, openSheet } from "../sheet.js";
import { send, tap, tapToSend } from "../taps.js";

const LISTED = 6;

export function moveInWords(move) {
  const { kind, rest, faces } = parseMove(move);
  const word = kind[0].toUpperCase() + kind.slice(1);
  return faces.length ? [word, " ", diceRow(faces)] : [word, ...rest].join(" ").replace(/-/g, " ");
}

function apply(edit, preview) {
  return send("corrections", { ...edit, version: preview.version }).then(closeSheet);
}

function consequences(edit, was, preview) {
  const { standings } = app.state.game;
  const { before, after, changed, dropped, needs } = preview;
  const scores = standings
    .filter(({ seat }) => before[seat] !== after[seat])
    .map((player) => [named(player), number(before[player.seat]), h("b", number(after[player.seat]))]);
  return [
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
            h("li", h("bdi", player), ": ", moveInWords(move), h("p.soft", why.text)),
          ),
      ),
      dropped.length > LISTED && h("p.soft", `And ${dropped.length - LISTED} more.`),
    ],
    h(
      "div.row",
      button("Make the change", () => tap(() => apply(edit, preview)), {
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
 * Tries `edit` against the rules. A new face that disturbs nothing is set at once; anything else is shown
 * first. Play may have gone on meanwhile, as long as the move at the edit's index is still `was`.
 */
export function propose(edit, was) {
  tap(async () => {
    const { version, game } = app.state;
    const { moves } = await get(`games/${game.id}`);
    if (moves[edit.index] !== was)
      throw new Refusal("That move has changed since you chose it. Choose it again.");
    const preview = await send("corrections/preview", { ...edit, version });
    const quiet = !preview.needs && !preview.dropped.length && !preview.changed.length && !("shift" in edit);
    if (edit.action === "replace" && quiet) return apply(edit, preview);
    if ("shift" in edit) backOneSheet();
    return openSheet("This is what would change", () => consequences(edit, was, preview));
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

/** Corrects die `which` of a roll that stands: { index, dice }. */
export function correctRoll({ index, dice }, which) {
  const was = `roll ${facesOf(dice).sort().join(" ")}`;
  const sorted = [...dice].sort((one, other) => one.face - other.face);
  const draft = { dice: sorted, which: sorted.indexOf(dice[which]) };
  const setFace = (face) => {
    // In the camera's order, so that the scorekeeper learns which of two dice that were read alike was wrong.
    const faces = dice.map((each) => (each === sorted[draft.which] ? face : each.face));
    if (face === sorted[draft.which].face) backOneSheet();
    else propose({ action: "replace", index, move: `roll ${faces.join(" ")}` }, was);
  };
  const remove = () => propose({ action: "delete", index }, was);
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
