// New game: what was played last, every game, and a search.

import { app, change, go } from "../app.js";
import { keepCatalogueCurrent } from "../catalogue.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { icon } from "../icons.js";
import { button, chip, heading, link } from "../parts.js";
import { allGames, gamesFound, playedLast } from "../setup/shelves.js";
import { tapToSend } from "../taps.js";

export const tab = "start";
export const keepsPlace = true;

const shelf = { search: "" };

export function enter() {
  shelf.search = "";
}

export function rematch() {
  tapToSend("rematch", { version: app.state.version }, () => go("play"));
}

function latest(game) {
  return h(
    "section.card.latest",
    h("div.chips", game.standings.map(chip)),
    h(
      "div",
      h("h2", game.title),
      h("p.soft", game.outcome || `${game.turn} to play. Starting another game keeps this one in History.`),
    ),
    game.over
      ? button("Rematch", rematch, { look: "primary", icon: "redo" })
      : link("Carry on", "#/play", { look: "primary", icon: "die" }),
  );
}

function cardFaults(faults) {
  return h(
    "section.remark.stack",
    h(
      "h2",
      icon("warning"),
      faults.length > 1 ? " Some card files have mistakes" : " A card file has a mistake",
    ),
    faults.map((fault) => h("p", fault)),
  );
}

export function view() {
  keepCatalogueCurrent();
  const { data: setup, error } = fetched("setup");
  const faults = app.catalogue.card_faults;
  const search = shelf.search.trim();
  const found = search && gamesFound(search);
  return h(
    "div.page",
    app.state.game && latest(app.state.game),
    heading(
      "What shall we play?",
      h("input", {
        type: "search",
        placeholder: "Find a game",
        "aria-label": "Find a game",
        value: shelf.search,
        oninput: (event) => change(shelf, { search: event.target.value }),
      }),
    ),
    search && !found && h("p", "No game goes by that name. Here are all of them."),
    // Nothing is offered until all is known, so that no game moves under a finger.
    found ||
      ((setup || error) && [faults.length > 0 && cardFaults(faults), setup && playedLast(setup), allGames()]),
  );
}
