// The lists of games on New game. Each entry leads to its set-up.

import { app } from "../app.js";
import { addressOf, gameNamed } from "../catalogue.js";
import { die, diceRow } from "../dice.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, link, paint } from "../parts.js";
import { changedOptions, houseRules } from "../rules.js";
import { openSheet } from "../sheet.js";

const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Counted from the end, so that a household's new card, which comes first, changes no other colour. */
const colourOf = (game) =>
  paint({ colour: app.catalogue.games.length - 1 - app.catalogue.games.indexOf(game) });

const alsoCalled = (name) => name && h("span.soft", ` Also called ${name}.`);

export function playerRange(game) {
  return `${game.min_players} to ${game.max_players} players`;
}

function largeEntry(game) {
  return h(
    "a.game-card",
    { href: addressOf("setup", game), class: colourOf(game) },
    h("div.lid", h("h3", game.title), h("div", { "aria-hidden": true }, diceRow(game.emblem))),
    h("p", game.blurb, alsoCalled(game.other_names[0])),
    h("div.facts.soft", h("p", icon("die"), game.needs), h("p", icon("people"), playerRange(game))),
  );
}

function entry(game, options, title, ...words) {
  return h(
    "a.game-line",
    { href: addressOf("setup", game, options), class: colourOf(game) },
    h("div.emblem", { "aria-hidden": true }, die(game.emblem[0])),
    h("div", h("h3", h("bdi", title)), h("p", words)),
  );
}

function gameEntry(game, otherName = game.other_names[0]) {
  return entry(game, {}, game.title, game.blurb, alsoCalled(otherName));
}

function presetEntry(preset) {
  const game = gameNamed(preset.game);
  return entry(
    game,
    { ...preset.options, called: preset.title },
    preset.title,
    h("span.soft", `A way to play ${game.title}`),
  );
}

function shelf(title, entries, { large = false, tool } = {}) {
  return (
    entries.length > 0 &&
    h(
      "section.stack",
      { key: title },
      h("header.heading", h("h2", title), tool),
      h(
        "ul.shelf",
        { class: { lines: !large } },
        entries.map((each) => h("li", each)),
      ),
    )
  );
}

/** `setup` is the reply of that name. Each game comes with the rules that it was played by, and says which. */
export function playedLast(setup) {
  const again = ({ game: name, options: all }) => {
    const game = gameNamed(name);
    const options = changedOptions(game, all);
    const rules = houseRules(game, options);
    const known = [...app.catalogue.presets, ...setup.house_rules].find(
      (set) =>
        set.game === name && String(houseRules(game, changedOptions(game, set.options))) === String(rules),
    );
    const tags = (known ? [known.title || known.name] : rules).map((rule) => [h("span.tag.gold", rule), " "]);
    return entry(game, options, game.title, rules.length ? tags : h("span.soft", "Standard rules"));
  };
  return shelf("Played last", setup.played_last.filter(({ game }) => gameNamed(game)).map(again));
}

function chooseCardToCopy() {
  openSheet("Your own score card", () => [
    h("p", "Start from the card that is most like yours. You change a copy, and that card stays as it is."),
    h(
      "div.row",
      app.catalogue.games
        .filter((game) => game.has_card)
        .map((game) => link(game.title, addressOf("card", game))),
    ),
  ]);
}

function family(name) {
  const games = app.catalogue.games.filter((game) => game.family === name);
  const tool = games[0].has_card && button("Make your own card", chooseCardToCopy, { icon: "add" });
  return shelf(
    name,
    games.map((game) => gameEntry(game)),
    { tool },
  );
}

export function allGames() {
  const { games, presets, best_known: bestKnown } = app.catalogue;
  return [
    shelf("Best known", bestKnown.map(gameNamed).map(largeEntry), { large: true }),
    shelf("Well-known rules", presets.map(presetEntry)),
    [...new Set(games.map((game) => game.family))].map(family),
  ];
}

/** The games and well-known rules that go by a name with `search` in it, or false if there are none. */
export function gamesFound(search) {
  const fits = (name) => letters(name).includes(letters(search));
  const isFound = (it) => [it.title, ...it.other_names].some(fits);
  const games = app.catalogue.games.filter(isFound);
  const presets = app.catalogue.presets.filter((it) => isFound(it) || games.includes(gameNamed(it.game)));
  return shelf("Found", [
    ...games.map((game) => gameEntry(game, game.other_names.find(fits))),
    ...presets.map(presetEntry),
  ]);
}
