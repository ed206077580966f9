// The small pieces that every screen is built from.

import { h } from "./dom.js";
import { icon } from "./icons.js";

export const COLOURS = "Red Blue Green Yellow Purple Orange Teal Pink Lime Sky Brown Slate".split(" ");

/** The class that paints an element in a player's colour. */
export function paint(player) {
  return { [`colour-${player.colour % COLOURS.length}`]: true };
}

/** A player's counter. It bears their initial, so that nothing hangs on colour alone. */
export function chip(player) {
  const mark = player.computer ? icon("robot") : Array.from(player.name)[0].toUpperCase();
  return h("span.chip", { class: paint(player), "aria-hidden": true }, mark);
}

export function named(player) {
  return h("span.named", chip(player), h("bdi", player.name));
}

/** button("Undo", act, { icon: "undo", look: "primary" }); any other option becomes an attribute. */
export function button(label, onclick, { icon: picture, look = "plain", ...attributes } = {}) {
  return h(
    "button.button",
    { type: "button", onclick, class: { [look]: true }, ...attributes },
    picture && icon(picture),
    h("span", label),
  );
}

export function iconButton(picture, label, onclick, attributes) {
  return h(
    "button.button.round",
    { type: "button", onclick, "aria-label": label, title: label, ...attributes },
    icon(picture),
  );
}

export function link(label, href, { icon: picture, look = "plain", ...attributes } = {}) {
  return h("a.button", { href, class: { [look]: true }, ...attributes }, picture && icon(picture), label);
}

/** One of a few: `choices` are { value, label }. */
export function pick(label, choices, chosen, onpick) {
  return h(
    "div.pick",
    { role: "group", "aria-label": label },
    choices.map(({ value, label: text }) =>
      h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => onpick(value) }, text),
    ),
  );
}

/** One of many: `choices` are { value, label }. */
export function menu(label, choices, chosen, onpick, attributes) {
  const choose = (event) => onpick(choices[event.target.selectedIndex].value);
  return h(
    "select",
    { "aria-label": label, value: String(chosen), onchange: choose, ...attributes },
    choices.map(({ value, label: text }) => h("option", { value: String(value) }, text)),
  );
}

export function toggle(label, on, onchange) {
  return h(
    "button.toggle",
    { type: "button", role: "switch", "aria-checked": on, "aria-label": label, onclick: () => onchange(!on) },
    h("span.toggle-track", h("span.toggle-knob", on && icon("check"))),
    on ? "On" : "Off",
  );
}

/** A labelled line of a form, with its help under the label. */
export function field(label, help, ...controls) {
  return h("div.field", h("div.field-words", h("b", label), help && h("p.soft", help)), controls);
}

export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return h("form.inline-form", { onsubmit: submit }, children);
}

export function bar(share) {
  const width = `${(100 * Math.max(0, Math.min(1, share))).toFixed(1)}%`;
  return h("span.bar", { "aria-hidden": true }, h("span", { style: { width } }));
}

const MARKS = {
  true: ["good", "Good", "check"],
  false: ["bad", "Needs a look", "warning"],
  null: ["unknown", "Not checked", "minus"],
};

/** What a check found: `ok` is true, false or null. */
export function tick(ok, label) {
  const [look, words, shape] = MARKS[ok];
  return h(`span.tick.${look}`, { role: "img", "aria-label": label || words }, icon(shape));
}

export function problem(text) {
  return text && h("p.problem", { role: "alert" }, icon("warning"), h("span", text));
}

export function heading(title, ...tools) {
  return h("header.heading", h("h1", title), h("div.row", tools));
}

export function table(columns, rows) {
  const head = (column) => h("th", { scope: "col" }, column);
  const cell = (value) => h("td", value);
  const row = ([label, ...values]) => h("tr", h("th", { scope: "row" }, label), values.map(cell));
  return h("table", h("thead", h("tr", columns.map(head))), h("tbody", rows.map(row)));
}

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1, useGrouping: false });

export function number(value) {
  return NUMBERS.format(value).replace("-", "−");
}

export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

export function count(amount, thing) {
  return `${number(amount)} ${thing}${amount === 1 ? "" : "s"}`;
}
