// The devices that have joined, and the invitation for another.

import { change } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { refusalOf, textBox } from "../messages.js";
import { button, count, field, form, iconButton, menu } from "../parts.js";
import { when } from "../records/record.js";
import { closeSheet, confirmFirst, openSheet } from "../sheet.js";
import { send, tap, tapToSend } from "../taps.js";
import { roleNamed, rolePicker, ROLES } from "./roles.js";
import { makeToken } from "./tokens.js";

const INVITE = "Join another device";

export function unreachable() {
  return h(
    "p",
    "Only this computer can reach the scorekeeper now. To let other devices in, change ",
    h("b", "Open to"),
    " under Settings, Network.",
  );
}

function invitation({ code, seconds, addresses, qr, role }) {
  return h(
    "div.invitation",
    h("img", { src: qr, alt: "A QR code for joining" }),
    h(
      "div.stack",
      h("p", "Point the other device’s camera at this, on the same Wi-Fi. Or open"),
      h(
        "ul",
        addresses.map((address) => h("li", h("b", address))),
      ),
      h("p", "and type"),
      h("p.code", code),
      h(
        "p.soft",
        `The code lasts ${count(Math.round(seconds / 60), "minute")}`,
        role === "owner" ? ", and makes one owner." : ".",
      ),
    ),
  );
}

function invite() {
  tapToSend("devices/code", {}, (offer) => {
    const withRole = (role) => tapToSend("devices/code", { role }, (next) => change(offer, next));
    openSheet(INVITE, () =>
      offer.reachable ? [rolePicker(offer.role, withRole), invitation(offer)] : unreachable(),
    );
  });
}

function setRole(device, role) {
  const set = () => tapToSend(`devices/${device.id}/role`, { role });
  if (!device.this) return set();
  const title = `Make this device ${roleNamed(role).one}?`;
  return confirmFirst(title, "It will not be able to change that back by itself.", "Change it", set);
}

function rename({ id, name }) {
  const draft = { name };
  const save = () => tap(() => send(`devices/${id}/rename`, draft).then(closeSheet), { field: "name" });
  openSheet("Name this device", () => [
    form(
      save,
      textBox("name", draft, "name", { "aria-label": "Name" }),
      button("Rename", null, { type: "submit", look: "primary" }),
    ),
    refusalOf("name"),
  ]);
}

function row(device) {
  const { id, name, joined, seen, role, script } = device;
  const remove = () =>
    confirmFirst(
      `Remove ${name}?`,
      script ? "Its token will stop working." : "It will see nothing of the game until it joins again.",
      "Remove it",
      () => tapToSend(`devices/${id}/delete`),
    );
  return field(
    [h("bdi", name), " ", device.this && h("span.tag", "this one"), script && h("span.tag", "script")],
    seen ? `Last here ${when(seen)}` : `${script ? "Made" : "Joined"} ${when(joined)}`,
    h(
      "div.row",
      menu(`Role of ${name}`, ROLES, role, (next) => setRole(device, next)),
      iconButton("pencil", `Rename ${name}`, () => rename(device)),
      iconButton("trash", `Remove ${name}`, remove),
    ),
  );
}

export function devicesCard() {
  const { data } = fetched("devices", { everyMs: 30000 }); // A visit is not stored at once.
  return h(
    "section.card.stack",
    h("h2", "Devices"),
    h("p.soft", "Any phone, tablet or television on the same network can show the game, once it has joined."),
    button(INVITE, invite, { look: "primary", icon: "tablet" }),
    data && data.devices.map(row),
    button("Make a token for a script", makeToken, { icon: "lock" }),
  );
}
