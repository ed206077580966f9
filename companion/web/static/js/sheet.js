// The one panel that can lie over a screen: the rules, a correction, a confirmation.

import { app, tell } from "./app.js";
import { h } from "./dom.js";
import { button, iconButton, problem } from "./parts.js";

let sheet = null;
let opener = null;

/** Whether a sheet is open, or the one that this function draws. */
export function sheetIsOpen(view) {
  return sheet !== null && (!view || view === sheet.view);
}

/** `view` is called at every drawing, so the sheet stays live. */
export function openSheet(title, view) {
  if (!sheet) opener = document.activeElement;
  sheet = { title, view };
  tell(null);
}

export function closeSheet() {
  if (!sheet) return;
  sheet = null;
  tell(null);
  Promise.resolve().then(() => opener && opener.focus && opener.focus()); // Once the page takes focus again.
}

export function confirmFirst(title, words, label, act) {
  const agree = () => {
    closeSheet();
    act();
  };
  openSheet(title, () => [
    h("p", words),
    h("div.row", button(label, agree, { look: "danger" }), button("Cancel", closeSheet)),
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
  if (sheet && event.key === "Escape") closeSheet();
  if (sheet && event.key === "Tab") keepFocusInside(event);
});

export function sheetView() {
  if (!sheet) return null;
  const dismiss = (event) => event.target === event.currentTarget && closeSheet();
  return h(
    "div.backdrop",
    { onclick: dismiss },
    h(
      "div.sheet",
      {
        key: sheet.title,
        role: "dialog",
        "aria-modal": true,
        "aria-label": sheet.title,
        tabindex: -1,
        mounted: (panel) => panel.focus(),
      },
      h("div.sheet-head", h("h2", sheet.title), iconButton("close", "Close", closeSheet)),
      h("div.sheet-body.stack", { tabindex: 0 }, sheet.view()),
      app.message && app.message.bad && problem(app.message.text),
    ),
  );
}
