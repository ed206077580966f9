// A token for a script on another machine.

import { change } from "../app.js";
import { h } from "../dom.js";
import { refusalOf, textBox } from "../messages.js";
import { button, form } from "../parts.js";
import { closeSheet, openSheet } from "../sheet.js";
import { send, tap } from "../taps.js";
import { rolePicker } from "./roles.js";

export function makeToken() {
  const draft = { name: "", role: "watcher" };
  const made = { token: null };
  const make = () => tap(async () => change(made, await send("devices/token", draft)), { field: "name" });
  const asking = () => [
    h("p", "A program on another machine can use the scorekeeper with a token."),
    rolePicker(draft.role, (role) => change(draft, { role })),
    form(
      make,
      textBox("name", draft, "name", { "aria-label": "Name", placeholder: "Kitchen lights" }),
      button("Make it", null, { type: "submit", look: "primary" }),
    ),
    refusalOf("name"),
  ];
  const showing = () => [
    h("p", "Copy the token now. It is not shown again."),
    h("input.token", {
      "aria-label": "Token",
      value: made.token,
      readonly: "",
      onfocus: ({ target }) => target.select(),
    }),
    h("p.soft", "The script sends it in the header ", h("b", "Authorization: Bearer TOKEN"), "."),
    h("div.row", button("Done", closeSheet, { look: "primary" })),
  ];
  openSheet("A token for a script", () => (made.token ? showing() : asking()));
}
