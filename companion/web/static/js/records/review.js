// After the game: what the dice gave each player, against what their choices cost.

import { app } from "../app.js";
import { diceRow } from "../dice.js";
import { h } from "../dom.js";
import { bar, chip, named, number, paint } from "../parts.js";
import { playersOf } from "./record.js";

/** A bar to the right of the middle for a gain, to the left for a loss. */
function swing(label, value, largest) {
  const width = (50 * Math.abs(value)) / largest;
  return [
    h("span.soft", label),
    h(
      "span.swing",
      { "aria-hidden": true },
      h("span", {
        class: { loss: value < 0 },
        style: { width: `${width}%`, left: `${value < 0 ? 50 - width : 50}%` },
      }),
    ),
    h("b", value > 0 && "+", number(Math.abs(value) < 10 ? value : Math.round(value))),
  ];
}

export function reviewCard(record, review) {
  const players = playersOf(record);
  const { building } = app.state.coach;
  const largest = Math.max(1, ...review.players.flatMap(({ luck, cost }) => [Math.abs(luck), cost]));
  const verdict = ({ seat, luck, cost, decisions, text }) =>
    h(
      "li.stack",
      { class: paint(players[seat]) },
      h("h3", named(players[seat])),
      h("div.swings", swing("Dice", luck, largest), decisions > 0 && swing("Choices", 0 - cost, largest)),
      h("p.soft", text),
    );
  const moment = ({ seat, dice, text }) =>
    h(
      "li.moment",
      chip(players[seat]),
      h("div", dice.length > 0 && diceRow(dice.map((each) => each.face)), h("p", text)),
    );
  return h(
    "section.card.stack.review",
    h("h2", "Luck or skill? ", review.players.length > 0 && !review.exact && h("span.tag", "estimate")),
    h("p", review.text),
    !review.ready && building && bar(building.share),
    h("ul.columns", review.players.map(verdict)),
    review.moments.length > 0 && [
      h("h3", "The choices that mattered most"),
      h("ul.columns", review.moments.map(moment)),
    ],
  );
}
