// A bust, hot dice, a knock-out and a score each get a moment; a win keeps the tray.

import { app, may, redraw } from "../app.js";
import { onState } from "../connection.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, link, number, paint } from "../parts.js";
import { shareGame } from "../records/share.js";

const MOMENT_MS = 2400;
const LONG_OUTCOME = 60; // Letters.
const SEAT_WORDS = { join: "joins", leave: "leaves", skip: "skips a turn" };

let recent = [];
let timer = 0;

onState((events) => {
  if (!events.length) return;
  recent = events;
  clearTimeout(timer);
  timer = setTimeout(() => {
    recent = [];
    redraw();
  }, MOMENT_MS);
});

export function gainOf(seat) {
  return recent.find((event) => event.kind === "score" && event.seat === seat && event.points);
}

function stampOf(event) {
  const { players } = app.state.game;
  if (event.hot) return ["hot", "Hot dice!", "Every die scored"];
  if (event.kind === "bust") return ["bust", "Bust!", event.points > 0 && `${number(event.points)} lost`];
  if (event.kind === "out") return ["out", players[event.seat], app.state.game.standings[event.seat].note];
  if (SEAT_WORDS[event.kind]) return ["out", players[event.seat], SEAT_WORDS[event.kind]];
  return null;
}

export function stamp() {
  const event = recent.filter(stampOf).pop();
  if (!event || app.state.game.over) return null;
  const [look, title, words] = stampOf(event);
  return h(
    `div.stamp.${look}`,
    { key: event.id, "aria-hidden": true },
    h("b", title),
    words && h("span", words),
  );
}

function confetti() {
  const piece = (_, at) =>
    h("i", {
      class: paint({ colour: at % 10 }),
      style: {
        left: `${(at * 37) % 100}%`,
        "animation-delay": `${(at * 173) % 1500}ms`,
        top: `${(at * 53) % 94}%`,
      },
    });
  return h("div.confetti", { "aria-hidden": true }, Array.from({ length: 36 }, piece));
}

export function victory(game, rematch) {
  const won = game.keeps_score && game.winners.length > 0;
  return [
    won && confetti(),
    h(
      "div.victory.snug",
      { class: { long: game.outcome.length > LONG_OUTCOME } },
      won && h("span.trophy", icon("crown")),
      h("h2", game.outcome),
      may("player") &&
        h(
          "div.row",
          rematch,
          link("How it went", `#/game/${game.id}`, { icon: "chart" }),
          button("Share", () => shareGame(game.id), { icon: "share" }),
          link("New game", "#/start", { icon: "add" }),
        ),
    ),
  ];
}
