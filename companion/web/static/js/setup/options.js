import { change, tell } from "../app.js";
import { h } from "../dom.js";
import { marks, refusalOf, textBox } from "../messages.js";
import { button, field, form, iconButton, pick, toggle } from "../parts.js";
import { confirmFirst } from "../sheet.js";
import { send, tap, tapToSend } from "../taps.js";

const LONGEST_PICK = 30; // Letters that fit in a row of buttons; longer choices go in a menu.
const WHOLE = /^\s*(\d*|\d{1,3}([,\s]\d{3})+)\s*$/; // As the rules read it: 3000, 3,000 or 3 000.

function control(option, value, set) {
  if (option.type === "flag") return toggle(option.label, value, set);
  const labelled = { "aria-label": option.label, ...marks(option.name) };
  if (option.type === "choice") {
    if (option.choices.map((choice) => choice.label).join("").length <= LONGEST_PICK) {
      return pick(option.label, option.choices, value, set);
    }
    return h(
      "select",
      { ...labelled, value, onchange: (event) => set(event.target.value) },
      option.choices.map((choice) => h("option", { value: choice.value }, choice.label)),
    );
  }
  // What is typed is sent as typed: the game says what is wrong with it.
  const box = h("input", {
    ...labelled,
    inputmode: option.type === "number" ? "numeric" : "text",
    autocomplete: "off",
    value: String(value),
    oninput: (event) => set(event.target.value),
  });
  if (option.type !== "number") return h("div.stepper", box);
  // A target in the thousands moves by hundreds or more, whatever its smallest step.
  const stride = Math.max(option.step || 1, 10 ** Math.floor(Math.log10(Math.max(1, option.default) / 10)));
  const nudge = (by) => () => {
    if (!WHOLE.test(value)) return tell(`“${option.label}” needs a whole number.`, true, option.name);
    return set(Math.min(option.max, Math.max(option.min, Number(String(value).replace(/\D/g, "")) + by)));
  };
  return h(
    "div.stepper",
    iconButton("minus", `${option.label}: less`, nudge(-stride)),
    box,
    iconButton("add", `${option.label}: more`, nudge(stride)),
  );
}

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
      if (error.status !== 409) throw error;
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

export function optionsCard(draft) {
  const saved = draft.known.house_rules.filter((rules) => rules.game === draft.game.name);
  const sets = [{ name: "Standard", options: {} }, ...saved];
  const chosen = sets.find((rules) => inForce(draft, rules.options));
  return h(
    "section.card.stack",
    h("h2", "House rules"),
    h(
      "div.row",
      sets.map((rules) =>
        button(rules.name, () => setOptions(draft, { ...rules.options }), {
          "aria-pressed": rules === chosen,
          icon: rules === chosen && "check",
        }),
      ),
      chosen && chosen.id && iconButton("trash", `Forget ${chosen.name}`, () => forget(chosen)),
    ),
    h(
      "div.stack",
      draft.game.options.map((option) => optionField(draft, option)),
    ),
    !chosen &&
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
