// The dice in the tray. A tap on one corrects it; the button under it keeps it.

import { app, may } from "../app.js";
import { die, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { correctRoll, correctThrow } from "./correct.js";
import { keeps, placesOf, plannedKeep, toggleKeep } from "./keeps.js";
import { showTurns } from "./turns.js";

const LABELS = { kept: "Kept", aside: "Aside" };

function cell(key, { face, doubt }, onclick, looks, under) {
  return h(
    "li.cell",
    { key, class: { ...looks, doubtful: doubt } },
    !may("player")
      ? h("span.die-button", die(face))
      : h(
          "button.die-button",
          {
            type: "button",
            onclick,
            "aria-label": `${face}${doubt ? `, doubtful: ${doubt}` : ""}. Correct this die`,
          },
          die(face),
          doubt && h("span.doubt-mark", icon("question")),
        ),
    under,
  );
}

const box = (cells) => h("div.dice-room", h("ul.thrown", { "aria-label": "The dice" }, cells));
const blank = (_, at) => h("li.cell", { key: `blank ${at}`, "aria-hidden": true }, die(null, "ghost"));

/** Dice that have landed and are not scored yet. */
export function pendingDice(thrown, missing) {
  return box([
    thrown.dice.map((each, at) => cell(`${thrown.id} ${at}`, each, () => correctThrow(thrown, at), {})),
    Array.from({ length: missing }, blank),
  ]);
}

/** The dice to show: this turn's, else those of the roll or the turn that has just ended. */
export function shownDice(game, roll) {
  if (game.secret) return { dice: [] };
  if (game.dice.length) return { dice: game.dice, reason: game.reason };
  const turn = game.last_turn;
  if (turn && !turn.dice.length && game.without_dice) {
    const reason = game.without_dice.kind === "boxes" && turn.reason; // The points say all there is.
    return { dice: [], seat: turn.seat, turn: { ...turn, reason } };
  }
  if (!roll) return { dice: [] };
  const rolled = roll.dice.map(({ face }) => ({ face, state: "loose", fresh: true }));
  const fresh = (dice) =>
    dice
      .filter((each) => each.fresh)
      .map((each) => each.face)
      .sort()
      .join();
  const ended = turn && turn.seat === roll.seat && fresh(turn.dice) === fresh(rolled);
  return { dice: ended ? turn.dice : rolled, seat: roll.seat, turn: ended && turn };
}

export function turnDice(game, dice, past) {
  const { roll } = app.state.table;
  if (!dice.length) return box(Array.from({ length: game.dice_due }, blank));
  const human = may("player") && !game.standings[game.seat].computer;
  const keepable = human && !past ? keeps(game).flatMap((choice) => parseMove(choice.move).faces) : [];
  const planned = keepable.length ? plannedKeep() : null;
  const [lit, ticked] = [placesOf(planned), Boolean(planned && planned.ticked)];
  const labelled = !past && (keepable.length > 0 || dice.some((each) => each.state !== "loose"));
  const read = roll ? [...roll.dice.keys()] : [];

  const under = ({ face, state }, at) => {
    if (state !== "loose") return h("span.kept-label", icon("lock"), LABELS[state]);
    if (!keepable.includes(face)) return null;
    const on = ticked && lit.includes(at);
    return h(
      "button.keep-toggle",
      {
        type: "button",
        "aria-pressed": on,
        "aria-label": `Keep this ${face}`,
        onclick: () => toggleKeep(at),
      },
      h("span", on && icon("check"), "Keep"),
    );
  };

  return box(
    dice.map((each, at) => {
      const match = each.fresh ? read.findIndex((place) => roll.dice[place].face === each.face) : -1;
      const place = match < 0 ? null : read.splice(match, 1)[0];
      const looks = {
        past,
        [each.state]: !past,
        fresh: each.fresh,
        lit: lit.includes(at),
        chosen: ticked && lit.includes(at),
      };
      const key = each.fresh && roll ? `${roll.index} ${place}` : `old ${at}`;
      return cell(
        key,
        each,
        place === null ? showTurns : () => correctRoll(roll, place),
        looks,
        labelled && h("div.under", under(each, at)),
      );
    }),
  );
}
