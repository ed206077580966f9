// Who plays the chosen game, and by which rules.

import { Refusal } from "../api.js";
import { app, described, go } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, heading, link } from "../parts.js";
import { recall, remember } from "../preferences.js";
import { showRules } from "../rules.js";
import { optionsCard } from "../setup/options.js";
import { seatsCard, seatTypedName } from "../setup/seats.js";
import { sheetIsOpen } from "../sheet.js";
import { send, tap } from "../taps.js";
import { playerRange } from "./start.js";

export const tab = "start";

let draft = null;

/** The players stay in their seats, from a set-up that was not finished or else from the last game. */
export function enter(name) {
  const last = app.state.game ? app.state.game.standings : [];
  const unfinished = recall("sessionStorage") || {
    seats: last.map((it) => ({ name: it.name, colour: it.colour, computer: it.computer, hints: it.hints })),
    typed: "",
  };
  draft = {
    game: described(name),
    seats: unfinished.seats,
    typed: unfinished.typed,
    options: unfinished.name === name ? unfinished.options : {},
    rulesName: "",
    known: { players: [], house_rules: [] },
    begun: false,
  };
  if (!draft.game) go("start");
}

function begin() {
  if (!seatTypedName(draft)) return;
  tap(async () => {
    if (sheetIsOpen()) return; // The typed name has raised a question.
    const { game, seats, options } = draft;
    if (seats.length < game.min_players)
      throw new Refusal(`Add who is playing. ${game.title} is for ${playerRange(game)}.`, 422, "player");
    await send("games", { game: game.name, players: seats, options });
    draft.begun = true;
    remember("sessionStorage", null);
    go("play");
  });
}

export function view() {
  const { game } = draft;
  if (!game) return null;
  draft.known = fetched("setup").data || draft.known;
  const { seats, typed, options, begun } = draft;
  remember("sessionStorage", begun ? null : { name: game.name, seats, typed, options });
  return [
    h(
      "div.page.setup",
      heading(
        game.title,
        link("All games", "#/start", { icon: "back" }),
        button("Rules", () => showRules(game, options), { icon: "book" }),
      ),
      h("p.lead", game.blurb),
      h("div.columns", seatsCard(draft), optionsCard(draft)),
    ),
    h("div.start-bar", button(`Start ${game.title}`, begin, { look: "primary", icon: "die" })),
  ];
}
