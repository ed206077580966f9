// A game's rules and options, in the words that the game itself gives.

import { h } from "./dom.js";
import { openSheet } from "./sheet.js";

function valueInWords(option, value) {
  if (option.type === "flag") return value ? "On" : "Off";
  const choice = (option.choices || []).find((each) => each.value === value);
  return choice ? choice.label : String(value);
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

export function showRules(game, values) {
  openSheet(`How to play ${game.title}`, () => [
    houseRuleTags(game, values),
    game.rules.map((paragraph) => h("p", paragraph)),
    h("p.soft", `You need: ${game.needs}`),
  ]);
}
