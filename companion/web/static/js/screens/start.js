// The shelf of games.

import { app, change, go } from "../app.js";
import { diceRow } from "../dice.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, chip, heading, link, paint } from "../parts.js";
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

export function playerRange(game) {
  return `${game.min_players} to ${game.max_players} players`;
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

function card(game) {
  const place = app.catalogue.games.indexOf(game);
  return h(
    "li",
    { key: game.name },
    h(
      "a.game-card",
      { href: `#/setup/${game.name}`, class: paint({ colour: place }) },
      h("div.lid", h("h2", game.title), h("div", { "aria-hidden": true }, diceRow(game.emblem))),
      h(
        "p",
        game.blurb,
        game.other_names.length > 0 && h("span.soft", ` Also called ${game.other_names[0]}.`),
      ),
      h("div.facts.soft", h("p", icon("die"), game.needs), h("p", icon("people"), playerRange(game))),
    ),
  );
}

const letters = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, "");

export function view() {
  const found = app.catalogue.games.filter((game) =>
    [game.title, ...game.other_names].some((name) => letters(name).includes(letters(shelf.search))),
  );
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
    h("ul.shelf", found.map(card)),
    !found.length && h("p.soft", "No game goes by that name."),
  );
}
