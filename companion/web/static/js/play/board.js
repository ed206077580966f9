// A game describes its board as a list of widgets. Here is how each kind of widget looks.

import { app, may } from "../app.js";
import { die } from "../dice.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { chip, named, paint, table } from "../parts.js";
import { openSheet } from "../sheet.js";
import { litBox, score } from "./buttons.js";
import { chartView, facesView } from "./chart.js";
import { tilesView } from "./tiles.js";
import { fillBox } from "./without-dice.js";

const LONG_LABEL = 16; // A box with a longer name is twice as wide.
const FEW_STEPS = 4; // A longer track has no room beside a card.
const UNTITLED = ["card", "tiles"];
const PILE = 12; // A larger pile is drawn as this many, beside its number.

const playerAt = (seat) => app.state.game.standings[seat];
const who = ({ seat, label }) => (seat === null ? h("span.what", label) : named(playerAt(seat)));
const times = (amount, draw) => Array.from({ length: amount }, draw);

function tile(row, ...children) {
  const player = row.seat !== null && playerAt(row.seat);
  return h(
    "li.tile",
    { class: { ...(player ? paint(player) : { common: true }), gone: player && player.out } },
    who(row),
    children,
  );
}

export const cardOf = (game) => game.board.find((widget) => widget.kind === "card");

export function wholeCard(heading = who) {
  const { columns, rows } = cardOf(app.state.game);
  const filled = (row) => row.cells.map((cell) => !cell.move && (row.total ? h("b", cell.text) : cell.text));
  return table(
    ["Box", ...columns.map(heading)],
    rows.map((row) => [row.label, ...filled(row)]),
  );
}

/** The column of the player who is due, with what each empty box would score. The rest is a tap away. */
function card({ columns, rows }) {
  const [{ game }, lit] = [app.state, litBox()];
  const winner = game.standings.find((player) => player.winner);
  const player = game.over && winner ? winner : playerAt(game.seat);
  const column = columns.findIndex(({ seat }) => seat === player.seat);
  const box = ({ label, total, cells }) => {
    const { text, move } = cells[column];
    const words = [h("span", label), h("b", move && text !== "0" && "+", text)];
    const long = label.length > LONG_LABEL;
    const fill = !total && !text && may("player") && fillBox(label);
    if (fill) return h("li", { class: { long } }, h("button.box", { type: "button", onclick: fill }, words));
    if (!move) return h("li.box", { class: { long, total, filled: !total && text } }, words);
    const offer = {
      type: "button",
      disabled: Boolean(player.computer) || !may("player"),
      onclick: () => score("moves", { move }),
    };
    return h(
      "li",
      { class: { long } },
      h(
        "button.box.offer",
        { ...offer, class: { nothing: text === "0", lit: lit && move === lit.move } },
        words,
      ),
    );
  };
  const everyone = {
    type: "button",
    onclick: () => openSheet("The whole card", () => h("div.scroller", { tabindex: 0 }, wholeCard())),
  };
  return h(
    "ul.boxes",
    { class: paint(player) },
    rows.map(box),
    h("li", h("button.box.everyone", everyone, h("span", "Whole card"), icon("people"))),
  );
}

const WIDGETS = {
  card,
  chart: chartView,
  faces: facesView,
  tiles: tilesView,
  cups: ({ text, rows }) => [
    h("p", h("b", text)),
    h(
      "ul.cups",
      rows.map((row) =>
        h(
          "li",
          who(row),
          h(
            "span.dice-row",
            row.dice.map(({ face, counts }) => die(face, counts ? "counted" : "ghost")),
          ),
          h("b", row.dice.filter(({ counts }) => counts).length, h("span.unseen", " count for the bid")),
        ),
      ),
    ),
  ],
  number: ({ value, face, note }) =>
    h("p.figure", face ? die(face) : h("b", value), note && h("span.soft", note)),
  bid: ({ seat, count, face, note }) =>
    h(
      "div.bid",
      h("p.figure", count ? [h("b", `${count} ×`), die(face)] : "No bid yet"),
      h("div.soft", seat !== null && h("p", named(playerAt(seat))), h("p", note)),
    ),
  slots: ({ slots }) =>
    h(
      "ul.slots",
      slots.map(({ label, face, filled }) =>
        h(
          "li",
          { class: { filled } },
          die(face, filled ? "plain" : "ghost"),
          h("span", label),
          !filled && h("span.unseen", "still wanted"),
        ),
      ),
    ),
  track: ({ steps }) =>
    h(
      "ol.track",
      steps.map(({ label, state }) =>
        h("li", { class: { [state]: true }, "aria-current": state === "now" && "step" }, label),
      ),
    ),
  tokens: ({ shape, rows }) =>
    h(
      "ul.tiles",
      rows.map((row) =>
        tile(
          row,
          h("b", row.count),
          h(
            "span.pile",
            times(Math.min(PILE, row.count), () => h(`i.piece-${shape}`)),
          ),
        ),
      ),
    ),
  letters: ({ word, rows }) =>
    h(
      "ul.tiles",
      rows.map((row) =>
        tile(
          row,
          h(
            "span.letters",
            { role: "img", "aria-label": `${row.count} letters of ${word}` },
            Array.from(word, (letter, at) => h("i", { class: { held: at < row.count } }, letter)),
          ),
        ),
      ),
    ),
  list: ({ items }) =>
    h(
      "ul.entries",
      { class: { results: items.some((item) => item.seat !== null) } },
      items.map((item) =>
        h(
          "li",
          { class: { active: item.active } },
          item.seat !== null && chip(playerAt(item.seat)),
          h("bdi", item.label),
          item.active && [icon("crown"), h("span.unseen", "best")],
          h("b", item.value || "–"),
        ),
      ),
    ),
};

export function board(game) {
  return h(
    "section.board.snug",
    { "aria-label": "The board", tabindex: 0 },
    game.board.map((widget) =>
      h(
        `div.widget.widget-${widget.kind}`,
        {
          class: {
            "like-scores": widget.kind === "tokens" && widget.rows.every(({ seat }) => seat !== null),
            long: widget.kind === "track" && widget.steps.length > FEW_STEPS,
          },
        },
        h("h2", { class: { unseen: UNTITLED.includes(widget.kind) } }, widget.title),
        WIDGETS[widget.kind](widget),
      ),
    ),
  );
}
