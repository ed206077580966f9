// What became of the latest tap.

import { app, redraw, tell } from "./app.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { problem } from "./parts.js";

/** Shown in one place at a time: in the open sheet, else in the tray, else at the foot of the screen. */
export function messageView() {
  const { message, sending } = app;
  if (sending === "slow")
    return h("p.waiting", { role: "alert" }, icon("redo"), h("span", "Got your tap. Waiting for the Wi-Fi…"));
  if (!message || message.field) return null;
  return message.bad
    ? problem(message.text)
    : h("p.good-news", { role: "status" }, icon("check"), h("span", message.text));
}

export const isRefused = (field) => Boolean(app.message) && app.message.field === field;

/** A box for typing target[name]. It is marked while the message is about `field`. */
export function textBox(field, target, name, attributes) {
  const type = (event) => {
    target[name] = event.target.value;
    if (isRefused(field)) tell(null);
    redraw();
  };
  return h("input", {
    value: target[name],
    oninput: type,
    autocomplete: "off",
    ...marks(field),
    ...attributes,
  });
}

/** The attributes of a control whose value may be refused. */
export function marks(field) {
  return {
    id: `field-${field}`,
    ...(isRefused(field) && { "aria-invalid": true, "aria-describedby": "refusal" }),
  };
}

/** Why the value was refused, to stand under its control. */
export function refusalOf(field) {
  const show = (words) => {
    const control = document.getElementById(`field-${field}`);
    if (control) control.focus();
    words.scrollIntoView({ block: "center" });
  };
  return isRefused(field) && h("div.refusal", { id: "refusal", mounted: show }, problem(app.message.text));
}
