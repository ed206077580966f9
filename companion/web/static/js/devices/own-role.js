// What a device that is no owner is told of its role, and the two ways for it to become one.

import { pause, post, Refusal } from "../api.js";
import { app, change, tell } from "../app.js";
import { connect } from "../connection.js";
import { h } from "../dom.js";
import { refusalOf, textBox } from "../messages.js";
import { button, form } from "../parts.js";
import { openSheet, sheetIsOpen } from "../sheet.js";
import { send, tap } from "../taps.js";
import { roleNamed } from "./roles.js";

const BECOME = "Become an owner";
const TRIES = 50; // One a second. The scorekeeper waits a minute.

async function waitForTheButtons(draft) {
  change(draft, { waiting: true });
  try {
    for (let tries = 0; tries < TRIES && sheetIsOpen(); tries += 1) {
      if ((await post("devices/owner")).owner) return connect();
      await pause(1000);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(error.message, true);
  }
  return change(draft, { waiting: false });
}

function becomeAnOwner() {
  const draft = { code: "", waiting: false };
  const sendCode = () =>
    tap(() => send("devices/owner", { code: draft.code }).then(connect), { field: "code" });
  openSheet(BECOME, () => [
    h("p", "An owner can change this device’s role under Settings. If no owner is left, there are two ways."),
    h("h3", "At the scorekeeper’s two buttons"),
    draft.waiting
      ? h("p.advice", { role: "status" }, "Now hold both buttons down together, for five seconds.")
      : h(
          "div.row",
          button("Use the buttons", () => waitForTheButtons(draft), { look: "primary", icon: "hand" }),
        ),
    h("h3", "At its terminal"),
    h("p", "Run ", h("b", "dice-companion owner"), ", and type the code that it prints."),
    form(
      sendCode,
      textBox("code", draft, "code", { "aria-label": "Code", placeholder: "Code", inputmode: "numeric" }),
      button("Use the code", null, { type: "submit" }),
    ),
    refusalOf("code"),
  ]);
}

export function ownRoleCard() {
  const { one, does } = roleNamed(app.role);
  return h(
    "section.card.stack",
    h("h2", "This device"),
    h("p", `It is ${one}, which ${does}.`),
    h("div.row", button(BECOME, becomeAnOwner)),
  );
}
