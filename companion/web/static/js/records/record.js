// Reading a stored game.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { named, number } from "../parts.js";

const DAYS = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", year: "numeric" });
const DATES = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** An imported game may have a day and no time. */
export function when(time) {
  return time.includes("T") ? DATES.format(new Date(time)) : DAYS.format(new Date(`${time}T12:00`));
}

export function playersOf(record) {
  return record.players.map((name, seat) => ({
    name,
    seat,
    colour: record.colours[seat],
    computer: record.computers[seat],
    left: (record.left || []).includes(seat),
  }));
}

/** Each player with their score. */
export function results(record) {
  return playersOf(record).map((player) => {
    const won = record.keeps_score && record.winners.includes(player.name);
    return h(
      "span.result",
      { class: { won } },
      named(player),
      record.keeps_score && h("b", number(record.scores[player.seat])),
      won && [icon("crown"), h("span.unseen", "won")],
      player.left && h("span.soft", "has left"),
    );
  });
}
