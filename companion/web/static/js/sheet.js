// The panel that can lie over a screen: the rules, a correction, a confirmation.

import { tell } from "./app.js";
import { h } from "./dom.js";
import { messageView } from "./messages.js";
import { button, iconButton } from "./parts.js";
import { keepPlace } from "./places.js";

let sheets = []; // The last is shown. Back leads to the one before it.
let opened = 0;
let opener = null;

export function sheetIsOpen() {
  return sheets.length > 0;
}

/** `view` is called at every drawing, so the sheet stays live. */
export function openSheet(title, view) {
  if (!sheets.length) opener = document.activeElement;
  opened += 1;
  sheets.push({ title, view, id: opened });
  tell(null);
}

export function closeSheet() {
  if (!sheets.length) return;
  sheets = [];
  tell(null);
  Promise.resolve().then(() => opener && opener.focus && opener.focus()); // Once the page takes focus again.
}

export function backOneSheet() {
  if (sheets.length > 1) sheets.pop();
  else closeSheet();
  tell(null);
}

export function backButton() {
  return button("Back", backOneSheet, { icon: "back" });
}

export function confirmFirst(title, words, label, act) {
  const agree = () => {
    closeSheet();
    act();
  };
  openSheet(title, () => [
    h("p", words),
    h("div.row", button(label, agree, { look: "danger" }), button("Cancel", backOneSheet)),
  ]);
}

function keepFocusInside(event) {
  const panel = document.querySelector(".sheet");
  const stops = Array.from(panel.querySelectorAll("a, button:enabled, input, select, [tabindex='0']"));
  const at = stops.indexOf(document.activeElement);
  if (at >= 0 && at !== (event.shiftKey ? 0 : stops.length - 1)) return;
  event.preventDefault();
  stops[event.shiftKey ? stops.length - 1 : 0].focus();
}

document.addEventListener("keydown", (event) => {
  if (sheets.length && event.key === "Escape") closeSheet();
  if (sheets.length && event.key === "Tab") keepFocusInside(event);
});

export function sheetView() {
  if (!sheets.length) return null;
  const { title, view, id } = sheets[sheets.length - 1];
  const dismiss = (event) => event.target === event.currentTarget && closeSheet();
  return h(
    "div.backdrop",
    { onclick: dismiss },
    h(
      "div.sheet",
      {
        key: id,
        role: "dialog",
        "aria-modal": true,
        "aria-label": title,
        tabindex: -1,
        mounted: (panel) => panel.focus(),
      },
      h("div.sheet-head", h("h2", title), iconButton("close", "Close", closeSheet)),
      h("div.sheet-body.stack", { tabindex: 0, mounted: (body) => keepPlace(body, id) }, view()),
      messageView(),
    ),
  );
}
