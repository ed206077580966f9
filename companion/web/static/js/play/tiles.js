// A box of numbered tiles. They are shut as soon as those that were tapped add up to the roll.

import { app, change, may } from "../app.js";
import { parseMove } from "../dice.js";
import { h } from "../dom.js";
import { gameTap, sendMove, tapMove } from "../taps.js";

const tapped = { view: null, tiles: [] }; // This screen's own, until the game moves on.

const tilesOf = (move) => (move && parseMove(move).kind === "shut" ? parseMove(move).rest.map(Number) : []);
const chosen = () => (tapped.view === app.state.table.view ? tapped.tiles : []);

/** The legal moves that shut all of these tiles. */
function waysWith(tiles) {
  const moves = app.state.game.choices.map(({ move }) => move);
  return moves.filter((move) => tiles.every((tile) => tilesOf(move).includes(tile)));
}

/** The move that Bank would make: the scorekeeper's lit one, or else the first with the tapped tiles. */
function litTiles() {
  const [ways, { highlight }] = [waysWith(chosen()), app.state.table];
  const move = ways.includes(highlight) ? highlight : chosen().length > 0 && ways[0];
  return tilesOf(move).length > 0 && app.state.game.choices.find((choice) => choice.move === move);
}

/** What the two buttons do once some tiles are tapped. */
export function tileButtons() {
  if (!chosen().length) return null;
  const { label, move } = litTiles();
  return {
    keep: { caption: "Back", action: "Choose again", act: () => change(tapped, { tiles: [] }) },
    bank: { caption: "Shut", action: label, act: () => tapMove("moves", { move }) },
  };
}

/** A tile that does not go with those tapped before it starts the choice afresh. */
function toggle(tile) {
  gameTap(() => {
    const others = chosen().filter((other) => other !== tile);
    const added = waysWith([...others, tile]).length ? [...others, tile] : [tile];
    const tiles = chosen().includes(tile) ? others : added;
    const move = waysWith(tiles).find((way) => tilesOf(way).length === tiles.length);
    if (move) return sendMove("moves", { move });
    return change(tapped, { view: app.state.table.view, tiles });
  });
}

export function tilesView({ tiles }) {
  const { game } = app.state;
  const lit = tilesOf(litTiles().move);
  const mayShut = (number) => !game.standings[game.seat].computer && waysWith([number]).length > 0;
  const tile = ({ number, open }) =>
    h(
      "button.flap",
      {
        type: "button",
        class: { shut: !open, lit: lit.includes(number), spare: game.choices.length && !mayShut(number) },
        disabled: !mayShut(number) || !may("player"),
        "aria-label": `Tile ${number}${open ? "" : ", shut"}`,
        "aria-pressed": chosen().includes(number),
        onclick: () => toggle(number),
      },
      h("span", open && number),
    );
  return h(
    "div.flaps",
    {
      class: { many: tiles.length > 9 },
      style: { "--all": tiles.length, "--half": Math.ceil(tiles.length / 2) },
    },
    tiles.map(tile),
  );
}
