// Keep and Bank, as beside the tray: a tap, or a hold. Each is captioned by what it does now.

import { app } from "../app.js";
import { h } from "../dom.js";
import { noteWhatIsShown, tapMove } from "../taps.js";

const HOLD_MS = 1000;

let timer = 0;
let held = false;

export function press(name) {
  tapMove(`buttons/${name}`);
}

function bigButton(name) {
  const { table } = app.state;
  const action = table.buttons[name];
  const onHold = table.buttons[`hold-${name}`];
  const letGo = () => clearTimeout(timer);
  const hold = () => {
    held = true;
    noteWhatIsShown();
    press(`hold-${name}`);
  };
  return h(
    `button.big.${name}`,
    {
      type: "button",
      class: { idle: !action },
      "aria-keyshortcuts": name[0].toUpperCase(),
      "data-repeats": name === "keep" && "",
      onpointerdown: () => {
        held = false;
        letGo();
        if (onHold) timer = setTimeout(hold, HOLD_MS);
      },
      onpointerup: letGo,
      onpointerleave: letGo,
      onpointercancel: letGo,
      oncontextmenu: (event) => event.preventDefault(),
      onclick: () => {
        if (!held) press(name);
        held = false;
      },
    },
    h("span.cap", table.captions[name]),
    h("span.action.snug", h("b", action || "Not needed now"), onHold && h("small", `Hold: ${onHold}`)),
  );
}

export function twoButtons() {
  return h("section.two-buttons", { "aria-label": "The two buttons" }, bigButton("keep"), bigButton("bank"));
}
