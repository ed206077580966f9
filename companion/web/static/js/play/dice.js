// The dice in the tray. A tap on one corrects it; the button under it keeps it.

import { app } from "../app.js";
import { die, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { inOrder } from "../taps.js";
import { correctRoll, correctThrow } from "./correct.js";
import { showTurns } from "./turns.js";

const LABELS = { kept: "Kept", aside: "Aside" };

// Of two dice with one face, the one that was tapped is the one that lights up.
let tapped = { version: null, places: [] };

export function keeps(game) {
  return game.choices.filter((choice) => parseMove(choice.move).kind === "keep");
}

/** The places in game.dice of the loose dice that `move` keeps. */
function placesOf(move, dice) {
  const first = tapped.version === app.state.version ? tapped.places : [];
  const order = [...first, ...dice.keys()];
  const places = [];
  for (const face of move ? parseMove(move).faces : []) {
    places.push(
      order.find((at) => dice[at].face === face && dice[at].state === "loose" && !places.includes(at)),
    );
  }
  return places;
}

/** Selects the legal keep nearest to the selected one with this die added or taken away. */
function toggleKeep(place) {
  inOrder((send) => {
    const { game, table, version } = app.state;
    const before = table.selected ? placesOf(table.highlight, game.dice) : [];
    const adding = !before.includes(place);
    const wanted = adding ? [place, ...before] : before.filter((at) => at !== place);
    tapped = { version, places: wanted };
    const all = keeps(game).map(({ move }) => ({ move, places: placesOf(move, game.dice) }));
    const shared = (keep) => keep.places.filter((at) => wanted.includes(at)).length;
    const fitting = all.filter((keep) =>
      adding ? keep.places.includes(place) : shared(keep) === keep.places.length,
    );
    fitting.sort((one, other) => shared(other) - shared(one) || one.places.length - other.places.length);
    return send("select", { move: fitting.length ? fitting[0].move : null });
  });
}

function cell(key, { face, doubt }, onclick, looks, under) {
  return h(
    "li.cell",
    { key, class: { ...looks, doubtful: doubt } },
    h(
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
  if (!roll) return { dice: [] };
  const rolled = roll.dice.map(({ face }) => ({ face, state: "loose", fresh: true }));
  const turn = game.last_turn;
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
  const { highlight, selected, roll } = app.state.table;
  if (!dice.length) return box(Array.from({ length: game.dice_due }, blank));
  const human = !game.standings[game.seat].computer;
  const keepable = human && !past ? keeps(game).flatMap((choice) => parseMove(choice.move).faces) : [];
  const lit = keepable.length ? placesOf(highlight, dice) : [];
  const labelled = !past && (keepable.length > 0 || dice.some((each) => each.state !== "loose"));
  const read = roll ? [...roll.dice.keys()] : [];

  const under = ({ face, state }, at) => {
    if (state !== "loose") return h("span.kept-label", icon("lock"), LABELS[state]);
    if (!keepable.includes(face)) return null;
    const on = selected && lit.includes(at);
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
        chosen: selected && lit.includes(at),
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
