// Who plays the chosen game, and by which rules.

import { load } from "../api.js";
import { app, described, go, tell } from "../app.js";
import { h } from "../dom.js";
import { button, heading, link } from "../parts.js";
import { showRules } from "../rules.js";
import { optionsCard } from "../setup/options.js";
import { seatsCard, seatTypedName } from "../setup/seats.js";
import { tapOnce } from "../taps.js";
import { playerRange } from "./start.js";

export const tab = "start";

let draft = null;

/** The last game's players stay in their seats. Its options never do. */
export function enter(name) {
  const last = app.state.game ? app.state.game.standings : [];
  const seats = last.map((player) => ({
    name: player.name,
    colour: player.colour,
    computer: player.computer,
    hints: player.hints,
  }));
  draft = {
    game: described(name),
    seats,
    typed: "",
    options: {},
    rulesName: "",
    known: { players: [], house_rules: [] },
  };
  if (draft.game) load(draft, "known", "setup");
  else go("start");
}

async function begin() {
  if (!(await seatTypedName(draft))) return;
  const { game, seats, options } = draft;
  if (seats.length < game.min_players)
    tell(`Add who is playing: ${game.title} takes ${playerRange(game)}.`, true);
  else if (await tapOnce("games", { game: game.name, players: seats, options, version: undefined }))
    go("play");
}

export function view() {
  const { game } = draft;
  if (!game) return null;
  return [
    h(
      "div.page.setup",
      heading(
        game.title,
        link("All games", "#/start", { icon: "back" }),
        button("Rules", () => showRules(game, draft.options), { icon: "book" }),
      ),
      h("p.lead", game.blurb, h("span.soft", ` You need: ${game.needs}`)),
      h("div.columns", seatsCard(draft), optionsCard(draft)),
    ),
    h("div.start-bar", button(`Start ${game.title}`, begin, { look: "primary", icon: "die" })),
  ];
}
