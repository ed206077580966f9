// Who plays the chosen game, and by which rules.

import { Refusal } from "../api.js";
import { app, go, may } from "../app.js";
import { addressOf, gameAt, keepCatalogueCurrent, optionsAt } from "../catalogue.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, heading, link } from "../parts.js";
import { recall, remember } from "../preferences.js";
import { changedOptions, showRules } from "../rules.js";
import { optionsCard, rulesInBrief } from "../setup/options.js";
import { seatsCard, seatTypedName } from "../setup/seats.js";
import { playerRange } from "../setup/shelves.js";
import { sheetIsOpen } from "../sheet.js";
import { send, tap } from "../taps.js";

export const tab = "start";

let draft = null;

/** The players stay in their seats, from a set-up that was not finished or else from the last game. */
export function enter(address = "") {
  const last = app.state.game ? app.state.game.standings.filter((player) => !player.left) : [];
  const unfinished = recall("sessionStorage") || {
    seats: last.map((it) => ({ name: it.name, colour: it.colour, computer: it.computer, hints: it.hints })),
    typed: "",
  };
  const { called, ...options } = optionsAt(address);
  draft = {
    address,
    called: app.catalogue.presets.find((preset) => preset.title === called),
    game: null,
    seats: unfinished.seats,
    typed: unfinished.typed,
    options: unfinished.address === address ? unfinished.options : options,
    showAll: false,
    rulesName: "",
    known: { players: [], house_rules: [] },
    begun: false,
  };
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

function cardLinks(game) {
  return h(
    "div.row",
    game.own &&
      may("owner") &&
      link("Edit this card", addressOf("card", game, { edit: true }), { icon: "pencil" }),
    link("Make your own card from this one", addressOf("card", game), { icon: "add" }),
  );
}

export function view() {
  const current = keepCatalogueCurrent();
  const game = gameAt(draft.address);
  if (!game && current) go("start");
  if (!game) return null;
  Object.assign(draft, { game, options: changedOptions(game, draft.options) });
  draft.known = fetched("setup").data || draft.known;
  const { address, seats, typed, options, begun } = draft;
  remember("sessionStorage", begun ? null : { address, seats, typed, options });
  return [
    h(
      "div.page.setup",
      heading(
        game.title,
        link("All games", "#/start", { icon: "back" }),
        button("Rules", () => showRules(game, options), { icon: "book" }),
      ),
      h("p.lead", draft.called && h("b", `${draft.called.title} is played as ${game.title}. `), game.blurb),
      h(
        "div.columns",
        seatsCard(draft),
        h("div.stack", optionsCard(draft), game.has_card && cardLinks(game)),
      ),
    ),
    h(
      "div.start-bar",
      h("p", rulesInBrief(draft)),
      button(`Start ${game.title}`, begin, { look: "primary", icon: "die" }),
    ),
  ];
}
