// Entering a number by touch or by keyboard: any number on a keypad, or one of a box's few scores.

import { h } from "../dom.js";
import { button, iconButton } from "../parts.js";

const MOST_DIGITS = 6;
const ROWS = ["12345", "67890"];
const ENDINGS = ["50", "00"];
const ROUND = 50; // Where points come in such steps, the endings save a tap.

export const isNumberKey = (key) => /^(\d|backspace)$/i.test(key);

/** The digits after a key, which is more digits or "backspace". */
export function afterKey(digits, key) {
  if (/backspace/i.test(key)) return digits.slice(0, -1);
  return String(Number(`${digits}${key}`)).slice(0, MOST_DIGITS);
}

/** Calls onkey with a key for `afterKey`. `beside` stands at the end of the top row. */
export function keypad(digits, onkey, { step = 1, beside = null } = {}) {
  const repeats = { "data-repeats": "" };
  const keys = ROWS.flatMap((row, at) => [...row, ...(step >= ROUND ? [ENDINGS[at]] : [])]);
  return h(
    "div.keypad",
    { role: "group", "aria-label": "Enter the points" },
    h(
      "div.keypad-top",
      h("output", { class: { blank: !digits } }, digits || "Points"),
      iconButton("erase", "Rub out a digit", () => onkey("backspace"), { disabled: !digits, ...repeats }),
      beside,
    ),
    h(
      "div.number-keys",
      { style: { "--across": keys.length / ROWS.length } },
      keys.map((key) => button(key, () => onkey(key), repeats)),
    ),
  );
}

/** For a sheet: takes the focus, so that onkeydown has the keys from the start. */
export function takingKeys(onkeydown, ...children) {
  return h("div.stack", { tabindex: -1, onkeydown, mounted: (element) => element.focus() }, children);
}

/** A button for each score, for a sheet. Typing a score goes to its button. */
export function scorePicker(scores, onpick) {
  const goToTyped = ({ key, currentTarget: picker }) => {
    if (!/^\d$/.test(key)) return;
    const startingWith = (typed) => scores.findIndex((score) => String(score).startsWith(typed));
    const typed = [`${picker.typed || ""}${key}`, key].find((digits) => startingWith(digits) >= 0);
    picker.typed = typed;
    if (typed) picker.querySelectorAll("button")[startingWith(typed)].focus();
  };
  return takingKeys(
    goToTyped,
    h(
      "div.score-picker",
      scores.map((score) => button(String(score), () => onpick(score))),
    ),
  );
}
