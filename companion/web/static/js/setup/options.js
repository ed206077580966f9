// The house rules of the game that is being set up.

import { app, change, may, tell } from "../app.js";
import { h } from "../dom.js";
import { isRefused, refusalOf, textBox } from "../messages.js";
import { button, count, field, form, iconButton } from "../parts.js";
import { changedOptions, houseRules } from "../rules.js";
import { confirmFirst } from "../sheet.js";
import { send, tap, tapToSend } from "../taps.js";
import { control } from "./control.js";

const [MANY, FIRST] = [6, 3]; // A game with many options shows only its first few, until it is asked.

function setOptions(draft, options) {
  tell(null);
  change(draft, { options });
}

function optionField(draft, option) {
  const set = (value) => {
    const options = { ...draft.options, [option.name]: value };
    if (String(value) === String(option.default)) delete options[option.name];
    setOptions(draft, options);
  };
  const changed = option.name in draft.options;
  return field(
    [option.label, " ", changed && h("span.tag.gold", "changed")],
    option.help,
    control(option, changed ? draft.options[option.name] : option.default, set),
    refusalOf(option.name),
  );
}

function inForce(draft, options) {
  const valueIn = (values, option) =>
    String(option.name in values ? values[option.name] : option.default)
      .replace(/[,\s]/g, "")
      .toLowerCase();
  return draft.game.options.every((option) => valueIn(options, option) === valueIn(draft.options, option));
}

function save(draft, replace = false) {
  const sent = { game: draft.game.name, name: draft.rulesName, options: draft.options, replace };
  const job = async () => {
    try {
      tell(`Saved as ${(await send("house-rules", sent)).name}.`);
      draft.rulesName = "";
    } catch (error) {
      if (error.status !== 409 || !may("owner")) throw error;
      confirmFirst("Replace them?", error.message, "Replace them", () => save(draft, true));
    }
  };
  tap(job, { field: "rules-name" });
}

function forget(rules) {
  confirmFirst(`Forget ${rules.name}?`, "Games that were played by these rules keep them.", "Forget", () =>
    tapToSend(`house-rules/${rules.id}/delete`),
  );
}

function ruleSets({ game, known }) {
  const sets = [...app.catalogue.presets.map((it) => ({ ...it, name: it.title })), ...known.house_rules];
  return [{ name: "Standard", options: {} }, ...sets.filter((rules) => rules.game === game.name)];
}

/** The rules that the game would start with, in a few words. */
export function rulesInBrief(draft) {
  const changes = Object.keys(draft.options).length;
  const chosen = ruleSets(draft).find((rules) => inForce(draft, rules.options));
  if (!changes) return "Standard rules";
  return chosen ? chosen.name : `${count(changes, "rule")} changed`;
}

function optionFields(draft) {
  const { options } = draft.game;
  if (options.slice(FIRST).some(({ name }) => isRefused(name))) draft.showAll = true;
  const shown = draft.showAll || options.length <= MANY ? options : options.slice(0, FIRST);
  const others = houseRules({ options: options.slice(shown.length) }, draft.options);
  return [
    h(
      "div.stack",
      shown.map((option) => optionField(draft, option)),
    ),
    others.length > 0 &&
      h(
        "div.row",
        h("b", "Also changed"),
        others.map((rule) => h("span.tag.gold", rule)),
      ),
    shown !== options &&
      button(`Show all ${options.length} rules`, () => change(draft, { showAll: true }), { icon: "down" }),
  ];
}

export function optionsCard(draft) {
  const sets = ruleSets(draft);
  const chosen = sets.filter((rules) => inForce(draft, rules.options));
  const offer = (rules) => [
    button(rules.name, () => setOptions(draft, changedOptions(draft.game, rules.options)), {
      "aria-pressed": chosen.includes(rules),
      icon: chosen.includes(rules) && "check",
    }),
    chosen.includes(rules) &&
      rules.id &&
      may("owner") &&
      iconButton("trash", `Forget ${rules.name}`, () => forget(rules)),
  ];
  return h(
    "section.card.stack",
    h("h2", "House rules"),
    h("div.row", sets.map(offer)),
    optionFields(draft),
    !chosen.length &&
      form(
        () => save(draft),
        textBox("rules-name", draft, "rulesName", {
          placeholder: "Our rules",
          "aria-label": "A name for these house rules",
        }),
        button("Save these rules", null, { type: "submit" }),
      ),
    refusalOf("rules-name"),
  );
}
