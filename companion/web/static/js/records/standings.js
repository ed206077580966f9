// Reading the standings of an evening or a season.

import { fetched } from "../fetched.js";
import { count } from "../parts.js";
import { when } from "./record.js";

export const RANKING = "Most wins comes first, then most players beaten.";

const RECHECK_MS = 60000; // A new day changes the answer, though nothing is stored.

export function standingsOf(query) {
  return fetched(`standings?${query}`, { name: "standings", everyMs: RECHECK_MS });
}

export function daysOf({ from, to }) {
  if (from && to) return from === to ? when(from) : `${when(from)} to ${when(to)}`;
  return from ? `Since ${when(from)}` : to ? `Up to ${when(to)}` : "All time";
}

/** Until a game has been finished today, the last evening stays up. */
export function eveningOf({ to, today }) {
  return to === today ? "Tonight" : "Last time";
}

export function gamesIn(standings) {
  return `${count(standings.games, "game")}, ${daysOf(standings).replace(/^(Since|Up|All)/, (word) => word.toLowerCase())}`;
}

export function leadersOf(standings) {
  return standings.players.filter(({ place }) => place === 1);
}

/** "Mia wins", as a list of words and players, so that each name can be set apart from the words. */
export function headline(players, one, many) {
  if (players.length > 2) return [`${players.length} players ${many}`];
  return players.length === 2 ? [players[0], " and ", players[1], ` ${many}`] : [players[0], ` ${one}`];
}

export function whoLeads(standings) {
  const stillOpen = standings.to === null || standings.to >= standings.today;
  return headline(
    leadersOf(standings),
    ...(stillOpen ? ["leads", "share the lead"] : ["won", "shared the win"]),
  );
}
