// Keep and Bank, as on the table: a tap, or a hold.

import { app } from "../app.js";
import { h } from "../dom.js";
import { tap, tapOnce } from "../taps.js";

const HOLD_MS = 1000;

let timer = 0;
let held = false;

export function press(name) {
  return (name === "keep" ? tap : tapOnce)(`buttons/${name}`);
}

function bigButton(name, title) {
  const { game, reader, table } = app.state;
  const action = table.buttons[name];
  const nothingToRead = name === "keep" && reader.state === "off" && !game.over;
  const onHold = !nothingToRead && table.buttons[`hold-${name}`];
  const letGo = () => clearTimeout(timer);
  const hold = () => {
    held = true;
    press(`hold-${name}`);
  };
  return h(
    `button.big.${name}`,
    {
      type: "button",
      class: { idle: !action },
      "aria-keyshortcuts": title[0],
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
    h("span.cap", title),
    h(
      "span.action.snug",
      h("b", action || h("span.unseen", "Nothing now")),
      onHold && h("small", `Hold: ${onHold}`),
    ),
  );
}

export function twoButtons() {
  return h(
    "section.two-buttons",
    { "aria-label": "The two buttons" },
    bigButton("keep", "Keep"),
    bigButton("bank", "Bank"),
  );
}
