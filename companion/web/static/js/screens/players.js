// Everyone who has played, and one player's figures by game.

import { may } from "../app.js";
import { palette } from "../colours.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { refusalOf, textBox } from "../messages.js";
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
  problem,
  toggle,
} from "../parts.js";
import { chooseMerge, remove } from "../records/merge.js";
import { closeSheet, openSheet } from "../sheet.js";
import { emptyState } from "../shell.js";
import { send, tap, tapToSend } from "../taps.js";

export const tab = "players";

export const keepsPlace = true;

let path = null;

export function enter(id) {
  path = id ? `players/${Number(id)}` : "players";
}

const sending = (rest, body) => () => tapToSend(`players/${rest}`, body);
const strength = ({ computer }) => computer && [" ", h("span.tag", `${computer} computer`)];

const editing = () => (may("owner") ? "Name and colour" : "Colour");

function edit({ name }) {
  const draft = { name };
  const rename = () => tap(() => send(path, draft).then(closeSheet), { field: "name" });
  openSheet(editing(), () => {
    const player = fetched(path).data;
    return (
      player && [
        may("owner") && [
          form(
            rename,
            textBox("name", draft, "name", { "aria-label": "Name" }),
            button("Rename", null, { type: "submit", look: "primary" }),
          ),
          refusalOf("name"),
          h("p.soft", "A player keeps every game under a new name."),
        ],
        palette(player, (colour) => tapToSend(path, { colour })),
        field(
          "Offer for new games",
          "Turn this off for a guest. Their games are kept.",
          toggle("Offer for new games", player.listed, (listed) => tapToSend(path, { listed })),
        ),
      ]
    );
  });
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
      game.turn_unit && [figure("Average", game.mean_turn), figure("Best turn", game.best_turn)],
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
          may("player") && button(editing(), () => edit(player), { icon: "pencil" }),
          may("owner") && button("Merge", () => chooseMerge(player), { icon: "people" }),
        ],
      !player.removed && may("owner") && button("Remove", () => remove(player), { icon: "trash" }),
    ),
    player.merged.map(({ id, name }) =>
      field(
        ["Merged with ", h("bdi", name)],
        null,
        may("owner") &&
          button("Undo the merge", sending(`${id}/unmerge`), { "aria-label": `Undo the merge with ${name}` }),
      ),
    ),
    h(
      "ul.columns",
      player.games.map((game) => gameCard(player, game)),
    ),
    h(
      "p.soft",
      player.games.length
        ? "Only finished games count, and none with the demo’s dice. The average is for one turn, and a bust counts as 0."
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
    heading(
      "Players",
      link("Standings", "#/standings", { icon: "crown" }),
      link("Are the dice fair?", "#/fairness", { icon: "chart" }),
    ),
    found && [
      h("ul.shelf", found.players.map(portrait)),
      found.computers.length > 0 && [
        h("h2", "Computer players"),
        h("ul.shelf", found.computers.map(portrait)),
      ],
      found.removed.length > 0 &&
        may("owner") && [
          h("h2", "Removed"),
          h(
            "div.row",
            found.removed.map(({ id, name }) =>
              button(["Bring back ", h("bdi", name)], sending(id, { removed: false }), { icon: "undo" }),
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
        may("player") && link("New game", "#/start", { look: "primary" }),
      ),
  ];
}

export function view() {
  const { data, error } = fetched(path);
  return h("div.page", data && data.id ? one(data) : all(data), problem(error));
}
