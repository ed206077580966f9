// A game's rules and options, in the words that the game itself gives.

import { h } from "./dom.js";
import { fetched } from "./fetched.js";
import { problem } from "./parts.js";
import { openSheet } from "./sheet.js";

function valueInWords(option, value) {
  if (option.type === "flag") return value ? "On" : "Off";
  const choice = (option.choices || []).find((each) => each.value === value);
  return choice ? choice.label : String(value);
}

/** Those of `values` that the game offers and that are not at their default. They may come as text. */
export function changedOptions(game, values) {
  const changed = game.options.filter(
    (option) => option.name in values && String(values[option.name]) !== String(option.default),
  );
  return Object.fromEntries(
    changed.map(({ name, type }) => [name, type === "flag" ? String(values[name]) === "true" : values[name]]),
  );
}

/** "Target: 4000" for each option that `values` sets. */
export function houseRules(game, values) {
  return game.options
    .filter((option) => option.name in values)
    .map((option) => `${option.label}: ${valueInWords(option, values[option.name])}`);
}

export function houseRuleTags(game, values) {
  const rules = houseRules(game, values);
  return (
    rules.length > 0 &&
    h(
      "div.row",
      h("b", "House rules"),
      rules.map((rule) => h("span.tag.gold", rule)),
    )
  );
}

/** The rules as they are played with these options. A game that has begun has an `id`, and keeps its own card. */
export function showRules(game, values) {
  const path = game.id ? `games/${game.id}/rules` : `catalogue/${game.name}?${new URLSearchParams(values)}`;
  openSheet(`How to play ${game.title}`, () => {
    const { data, error } = fetched(path);
    return [
      problem(error),
      data && [
        houseRuleTags(data, values),
        data.rules.map((paragraph) => h("p", paragraph)),
        h("p.soft", `You need: ${data.needs}`),
      ],
    ];
  });
}
