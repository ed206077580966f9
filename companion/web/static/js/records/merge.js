// Merging two players and removing one. Each shows what it will do first, and can be undone.

import { go } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, count, named, table } from "../parts.js";
import { closeSheet, confirmFirst, openSheet } from "../sheet.js";
import { tapToSend } from "../taps.js";

const sum = (player, figure) => player.games.reduce((total, game) => total + game[figure], 0);

function confirmMerge({ from, into }) {
  const figures = (...players) =>
    ["played", "wins"].map((figure) => players.reduce((total, player) => total + sum(player, figure), 0));
  const merge = () =>
    tapToSend(`players/${from.id}/merge`, { into: into.id }, () => go(`players/${into.id}`));
  openSheet("Merge these two?", () => [
    table(
      ["Player", "Played", "Wins"],
      [
        [named(from), ...figures(from)],
        [named(into), ...figures(into)],
        [["Together, as ", h("bdi", into.name)], ...figures(from, into)],
      ],
    ),
    h(
      "p",
      h("bdi", from.name),
      `’s ${count(from.seated, "game")} will be under the name `,
      h("bdi", into.name),
      ". You can undo this on that player’s page.",
    ),
    h("div.row", button("Merge them", merge, { look: "primary" }), button("Cancel", closeSheet)),
  ]);
}

export function chooseMerge(player) {
  const preview = ({ id }) => tapToSend(`players/${player.id}/merge/preview`, { into: id }, confirmMerge);
  openSheet("The same person as…", () => {
    const { data } = fetched("players");
    const others = data ? data.players.filter(({ id }) => id !== player.id) : [];
    return [
      data && !others.length && h("p.soft", "There is nobody else."),
      h(
        "div.row",
        others.map((other) => button(named(other), () => preview(other))),
      ),
    ];
  });
}

export function remove(player) {
  const games = player.seated
    ? `History keeps their ${count(player.seated, "game")}.`
    : "They have no games.";
  confirmFirst(
    `Remove ${player.name}?`,
    `${games} They can be brought back, under Players.`,
    "Remove them",
    () => tapToSend(`players/${player.id}`, { removed: true }, () => go("players")),
  );
}
