// The switch, buttons, menu or box that sets one option.

import { tell } from "../app.js";
import { h } from "../dom.js";
import { marks } from "../messages.js";
import { iconButton, menu, pick, toggle } from "../parts.js";

const LONGEST_PICK = 30; // Letters that fit in a row of buttons; longer choices go in a menu.
const WHOLE = /^\s*(\d*|\d{1,3}([,\s]\d{3})+)\s*$/; // As the rules read it: 3000, 3,000 or 3 000.

export function control(option, value, set) {
  if (option.type === "flag") return toggle(option.label, value, set);
  if (option.type === "choice") {
    if (option.choices.map((choice) => choice.label).join("").length <= LONGEST_PICK) {
      return pick(option.label, option.choices, value, set);
    }
    return menu(option.label, option.choices, value, set, marks(option.name));
  }
  // What is typed is sent as typed: the game says what is wrong with it.
  const box = h("input", {
    "aria-label": option.label,
    ...marks(option.name),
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
