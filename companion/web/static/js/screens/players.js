// Everyone who has played, and one player's figures by game.

import { complain, load, post } from "../api.js";
import { change } from "../app.js";
import { palette } from "../colours.js";
import { h } from "../dom.js";
import {
  bar,
  button,
  chip,
  count,
  field,
  form,
  heading,
  link,
  named,
  number,
  paint,
  toggle,
} from "../parts.js";
import { chooseMerge, remove } from "../records/merge.js";
import { closeSheet, openSheet } from "../sheet.js";
import { emptyState } from "../shell.js";

export const tab = "players";

let shown = null;

export function enter(id) {
  shown = { id, found: null };
  load(shown, "found", id ? `players/${Number(id)}` : "players");
}

const send = (path, body) => () => post(`players/${path}`, body).then(() => enter(shown.id), complain);
const strength = ({ computer }) => computer && [" ", h("span.tag", `${computer} computer`)];

function edit() {
  const draft = { name: shown.found.name };
  const save = (values) =>
    post(`players/${shown.found.id}`, values).then((found) => change(shown, { found }));
  openSheet("Name and colour", () => [
    form(
      () => save({ name: draft.name }).then(closeSheet, complain),
      h("input", {
        "aria-label": "Name",
        value: draft.name,
        oninput: (event) => (draft.name = event.target.value),
      }),
      button("Rename", null, { type: "submit", look: "primary" }),
    ),
    h("p.soft", "A player keeps every game under a new name."),
    palette(shown.found, (colour) => save({ colour }).catch(complain)),
    field(
      "Offer for new games",
      "Turn this off for a guest. Their games are kept.",
      toggle("Offer for new games", shown.found.listed, (listed) => save({ listed }).catch(complain)),
    ),
  ]);
}

function figure(label, value) {
  return h("div", h("dt.soft", label), h("dd", value === null ? "–" : number(value)));
}

function rivalry(player, rival) {
  const decided = rival.wins + rival.losses;
  return h(
    "li.rival",
    { class: paint(player) },
    h("span", named(rival), strength(rival)),
    bar(decided ? rival.wins / decided : 0),
    h("span", h("b", rival.wins), " won, ", h("b", rival.losses), " lost"),
  );
}

function gameCard(player, game) {
  return h(
    "li.card.stack",
    h("h2", game.title),
    h(
      "dl.figures",
      figure("Wins", game.wins),
      figure("Played", game.played),
      game.turn_unit && [figure("Mean turn", game.mean_turn), figure("Best turn", game.best_turn)],
    ),
    game.rivals.length > 0 && [
      h("h3", "Head to head"),
      h(
        "ul.stack",
        game.rivals.map((rival) => rivalry(player, rival)),
      ),
    ],
  );
}

function one(player) {
  return [
    heading(
      [named(player), strength(player)],
      link("Players", "#/players", { icon: "back" }),
      !player.computer &&
        !player.merged_into && [
          button("Name and colour", edit, { icon: "pencil" }),
          button("Merge", () => chooseMerge(player).catch(complain), { icon: "people" }),
        ],
      !player.removed && button("Remove", () => remove(player), { icon: "trash" }),
    ),
    player.merged.map(({ id, name }) =>
      field(
        ["Merged with ", h("bdi", name)],
        null,
        button("Undo the merge", send(`${id}/unmerge`), { "aria-label": `Undo the merge with ${name}` }),
      ),
    ),
    h(
      "ul.columns",
      player.games.map((game) => gameCard(player, game)),
    ),
    h(
      "p.soft",
      player.games.length
        ? "Only finished games count, and none with the demo’s dice. A bust is a turn of nothing in the mean."
        : "No finished games yet.",
    ),
  ];
}

function portrait(player) {
  return h(
    "li",
    h(
      "a.card.portrait",
      { href: `#/players/${player.id}`, class: paint(player) },
      chip(player),
      h("h2", h("bdi", player.name), strength(player)),
      h("p.soft", `${count(player.wins, "win")} in ${count(player.played, "game")}`),
      bar(player.played ? player.wins / player.played : 0),
    ),
  );
}

function all(found) {
  return [
    heading("Players", link("Are the dice fair?", "#/fairness", { icon: "chart" })),
    found && [
      h("ul.shelf", found.players.map(portrait)),
      found.computers.length > 0 && [
        h("h2", "Computer players"),
        h("ul.shelf", found.computers.map(portrait)),
      ],
      found.removed.length > 0 && [
        h("h2", "Removed"),
        h(
          "div.row",
          found.removed.map(({ id, name }) =>
            button(["Bring back ", h("bdi", name)], send(id, { removed: false }), { icon: "undo" }),
          ),
        ),
      ],
    ],
    found &&
      !found.players.length &&
      emptyState(
        [1, 4],
        "Nobody has played yet",
        "Wins and best turns gather here.",
        link("New game", "#/start", { look: "primary" }),
      ),
  ];
}

export function view() {
  return h("div.page", shown.id && shown.found ? one(shown.found) : all(shown.id ? null : shown.found));
}
