// Tonight's standings, to be left open and read from across a room.

import { app } from "../app.js";
import { h } from "../dom.js";
import { link } from "../parts.js";
import { leadView, ranks } from "../records/ranks.js";
import { eveningOf, gamesIn, RANKING, standingsOf } from "../records/standings.js";

export const tab = "television";
export const fillsTheScreen = true;

const [IN_A_COLUMN, MOST] = [6, 12];
const COLUMNS = { Wins: "wins", Games: "played", Beaten: "beaten" };

function tables(everybody) {
  const players = everybody.slice(0, MOST);
  const half = Math.ceil(players.length / 2);
  const split = players.length > IN_A_COLUMN && innerWidth > innerHeight;
  const parts = split ? [players.slice(0, half), players.slice(half)] : [players];
  return h(
    "div.television-ranks.snug",
    { class: { split } },
    parts.map((part) => ranks(part, COLUMNS)),
  );
}

function onTheTable() {
  const { game } = app.state;
  if (app.link !== "live") return "Out of touch with the scorekeeper. Catching up…";
  return game && !game.over && ["Now: ", h("bdi", game.title), ", ", h("bdi", game.turn), " to play"];
}

export function view() {
  const { data } = standingsOf("span=tonight");
  const counted = data && data.games > 0;
  const more = counted ? data.players.length - MOST : 0;
  return h(
    "div.television.felt",
    h(
      "header",
      h("h1", data ? eveningOf(data) : "Tonight", counted && [": ", leadView(data)]),
      link("Back", "#/standings", { icon: "back" }),
    ),
    h("p", counted && `${gamesIn(data)}. ${RANKING}`, more > 0 && ` ${more} more played.`),
    counted ? tables(data.players) : h("h2", data && "The standings come with the first win."),
    h("p.now", onTheTable()),
  );
}
