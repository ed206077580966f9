// The standings as a table, and as one line for the Play screen.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { chip, named } from "../parts.js";
import { standingsOf, whoLeads } from "./standings.js";

const IN_BRIEF = 4;

export function leadView(standings) {
  return whoLeads(standings).map((part) => (part.name ? h("bdi", part.name) : part));
}

/** `columns` maps each heading to a player's field. */
export function ranks(players, columns) {
  const row = (player) =>
    h(
      "tr",
      { key: player.id, class: { first: player.place === 1 } },
      h("td.place", player.place),
      h("th", { scope: "row" }, named(player), player.computer && h("span.tag", player.computer)),
      Object.values(columns).map((field) => h(`td.${field}`, player[field])),
    );
  const heads = [h("span.unseen", "Place"), "Player", ...Object.keys(columns)];
  return h(
    "table.ranks",
    h(
      "thead",
      h(
        "tr",
        heads.map((words) => h("th", { scope: "col" }, words)),
      ),
    ),
    h("tbody", players.map(row)),
  );
}

export function tonightInBrief() {
  const { data } = standingsOf("span=tonight");
  if (!data || !data.games || data.to !== data.today) return null;
  const entry = (player) => h("span.in-brief", chip(player), h("b", player.wins));
  return h(
    "a.tonight",
    { href: "#/standings" },
    h("b.tonight-lead", "Tonight: ", leadView(data)),
    h("span.tonight-wins", { "aria-hidden": true }, data.players.slice(0, IN_BRIEF).map(entry)),
    icon("next"),
  );
}
