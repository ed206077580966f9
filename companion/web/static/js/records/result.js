// A game or the standings, worded for sharing.

import { count, number } from "../parts.js";
import { playersOf, when } from "./record.js";
import { daysOf, headline, whoLeads } from "./standings.js";

const MOST_ROWS = 12;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Without these marks, a name in Hebrew or Arabic would change places with the figures beside it. */
const apart = (name) => (RIGHT_TO_LEFT.test(name) ? `\u200e\u2068${name}\u2069\u200e` : name);
const sentence = (parts) => parts.map((part) => (part.name ? apart(part.name) : part)).join("");
const joined = (...parts) => parts.filter(Boolean).join(" · ");

export function gameResult(record) {
  const sign = record.lowest_wins ? 1 : -1;
  const scored = record.scores.some(Boolean);
  const rows = playersOf(record)
    .map((player) => ({
      ...player,
      label: apart(player.name),
      won: record.keeps_score && record.winners.includes(player.name),
      score: scored ? number(record.scores[player.seat]) : "",
      note: player.left ? "left early" : player.computer ? "computer" : "",
    }))
    .sort(
      (a, b) => b.won - a.won || a.left - b.left || sign * (record.scores[a.seat] - record.scores[b.seat]),
    );
  const winners = rows.filter(({ won }) => won);
  return {
    headline: winners.length ? sentence(headline(winners, "wins", "win")) : "Game over",
    about: joined(
      apart(record.title),
      scored && record.score_unit !== "points" && `scores in ${record.score_unit}`,
      record.lowest_wins && record.score_unit === "points" && "lowest wins",
      record.demo && "demo",
      when(record.started),
    ),
    rows,
    file: `dice-game-${record.id}.png`,
  };
}

export function standingsResult(standings, title) {
  const { games, players, to, today } = standings;
  return {
    headline: sentence(whoLeads(standings)),
    about: joined(
      title,
      daysOf(standings),
      count(games, "game"),
      players.length > MOST_ROWS && `top ${MOST_ROWS} of ${players.length}`,
    ),
    rows: players.slice(0, MOST_ROWS).map((player) => ({
      ...player,
      label: apart(player.name),
      won: player.place === 1,
      score: count(player.wins, "win"),
      note: count(player.played, "game"),
    })),
    file: `dice-standings-${to || today}.png`,
  };
}

export function asText({ headline: first, about, rows }) {
  const line = ({ place, label, score, note, won }) =>
    [place && `${place}. `, label, score && `: ${score}`, note && ` (${note})`, won && " 👑"]
      .filter(Boolean)
      .join("");
  return [`🎲 ${first}`, about, "", ...rows.map(line)].join("\n");
}
