// How often each sum came up against its odds, and how many of each face a roll has.

import { app } from "../app.js";
import { die } from "../dice.js";
import { h } from "../dom.js";
import { count, iconButton, named, number, paint, table } from "../parts.js";
import { openSheet } from "../sheet.js";

const SHORT_LABEL = 2; // Of longer ones, only every third has room.

export const chartOf = (game) => game.board.find((widget) => widget.kind === "chart");

function bars(labels, { counts, expected }) {
  const highest = Math.max(1, ...counts, ...expected);
  const share = (amount) => `${((100 * amount) / highest).toFixed(1)}%`;
  const allFit = labels.every((label) => label.length <= SHORT_LABEL);
  const column = (label, at) =>
    h(
      "div.sum",
      h("b", counts[at] || ""),
      h(
        "div.sum-bar",
        h("i", { style: { height: share(counts[at]) } }),
        expected[at] > 0 && h("hr", { style: { bottom: share(expected[at]) } }),
      ),
      h("span", (allFit || (at % 3 === 1 && at < labels.length - 1)) && h("span", label)),
    );
  const inWords = labels.map((label, at) => [label, counts[at], number(expected[at])]);
  return [
    h("div.sums", { "aria-hidden": true }, labels.map(column)),
    h("div.unseen", table(["Sum", "Times rolled", "Times expected"], inWords)),
  ];
}

function everyChart() {
  const { game } = app.state;
  const { labels, series } = chartOf(game);
  const one = (each) => {
    const player = game.standings[each.seat];
    const rolls = each.counts.reduce((sum, times) => sum + times, 0);
    return h(
      "section.own-sums",
      { class: player ? paint(player) : {} },
      h("h3.standing", player ? named(player) : h("span", each.label), h("span.soft", count(rolls, "roll"))),
      bars(labels, each),
    );
  };
  return [
    h("p.soft", "A bar is how often a sum came up. Its line is what the odds expect."),
    series.map(one),
  ];
}

export function chartView({ title, labels, series }) {
  return h(
    "div.sums-row",
    bars(labels, series[0]),
    iconButton("people", `${title} for each player`, () => openSheet(title, everyChart)),
  );
}

export function facesView({ rows }) {
  return table(
    [h("span.unseen", "Face"), ...rows.map(({ face }) => die(face))],
    [
      ["Exactly", ...rows.map((row) => h("b", row.count))],
      ["Or more", ...rows.map((row) => row.or_more)],
    ],
  );
}
