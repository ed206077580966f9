// Which dice are kept for the next roll. The rings, the ticks and the pad all go by this.

import { Refusal } from "../api.js";
import { app } from "../app.js";
import { parseMove } from "../dice.js";
import { gameTap, sendMove } from "../taps.js";

// This screen's own marks, which hold until the game moves on.
let tapped = { version: null, places: [] }; // Of two dice with one face, the tapped one lights up.

/** A roll that is partly tapped in, with the keep that it was begun for. */
export const entry = { faces: [], keep: null };

function turnIn({ game, table }) {
  const { id, over, round, seat, purpose, dice, dice_due, turn_points } = game || {};
  const choice = table.selected && table.highlight;
  return JSON.stringify([
    id,
    over,
    round,
    seat,
    purpose,
    dice,
    dice_due,
    turn_points,
    choice,
    table.question,
  ]);
}

/** Whether what was being tapped in still fits, as it does when somebody joins or has their score put right. */
export const turnIsAsIn = (before) => turnIn(before) === turnIn(app.state);

export function requireNoEntry() {
  if (entry.faces.length) throw new Refusal("Finish tapping in this roll first, or rub it out.");
}

export function keeps(game) {
  return game.choices.filter((choice) => parseMove(choice.move).kind === "keep");
}

const keepOf = (dice) =>
  `keep ${dice
    .map((each) => each.face)
    .sort()
    .join(" ")}`;

/**
 * The keep that a tapped-in roll would follow: the chosen one, else the hint's, else the dice that were kept
 * for the roll before, else the best if one is a must. It is `ticked` unless it is only that last kind.
 */
export function plannedKeep() {
  if (entry.faces.length) return entry.keep;
  const { game, table, version } = app.state;
  const find = (move) => keeps(game).find((choice) => choice.move === move);
  const chosen = find(table.highlight);
  if (chosen && (table.selected || !game.dice_due)) return { ...chosen, ticked: table.selected };
  if (tapped.version === version && !tapped.places.length) return null;
  const carried = find(
    table.suggested || keepOf(game.dice.filter((each) => each.state === "loose" && !each.fresh)),
  );
  return carried ? { ...carried, ticked: true } : null;
}

/** The places in game.dice of the loose dice that `keep` takes. */
export function placesOf(keep) {
  const { game, version } = app.state;
  const order = [...(tapped.version === version ? tapped.places : []), ...game.dice.keys()];
  const places = [];
  for (const face of keep ? parseMove(keep.move).faces : []) {
    const fits = (at) =>
      game.dice[at].face === face && game.dice[at].state === "loose" && !places.includes(at);
    places.push(order.find(fits));
  }
  return places;
}

/** Chooses the legal keep nearest to the ticked dice with this one added or taken away. */
export function toggleKeep(place) {
  gameTap(async () => {
    const { game, version } = app.state;
    const [planned, marks] = [plannedKeep(), tapped];
    entry.faces = [];
    const before = planned && planned.ticked ? placesOf(planned) : [];
    const adding = !before.includes(place);
    const wanted = adding ? [place, ...before] : before.filter((at) => at !== place);
    tapped = { version, places: wanted };
    const shared = (keep) => placesOf(keep).filter((at) => wanted.includes(at)).length;
    const size = (keep) => placesOf(keep).length;
    const [nearest] = keeps(game)
      .filter((keep) => shared(keep) === (adding ? wanted.length : size(keep)))
      .sort((one, other) => shared(other) - shared(one) || size(one) - size(other));
    // If no keep takes all that are wanted, the rules say why.
    const move = nearest ? nearest.move : adding ? keepOf(wanted.map((at) => game.dice[at])) : null;
    if (adding && !nearest) tapped = marks;
    await sendMove("select", { move });
  });
}

/** Ticks the dice of this keep, or with null none. */
export function tickAll(keep) {
  gameTap(() => {
    entry.faces = [];
    tapped = { version: app.state.version, places: placesOf(keep) };
    return sendMove("select", { move: keep && keep.move });
  });
}

/** Forgets this screen's own marks. */
export function followHint() {
  entry.faces = [];
  tapped = { version: null, places: [] };
}
