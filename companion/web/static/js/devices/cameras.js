// The choice of camera, and the invitation for a phone to be it.

import { app, may } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { refusalOf, textBox } from "../messages.js";
import { button, count, field, form, link } from "../parts.js";
import { closeSheet, openSheet } from "../sheet.js";
import { send, tap, tapToSend } from "../taps.js";
import { unreachable } from "./joined.js";

const USE_A_PHONE = "Use a phone";

const phoneWorks = ({ camera }) => camera.name === "phone" && camera.state === "working";

function steps({ link: address, qr, seconds }) {
  const tapOn = (...words) => words.map((each, at) => [at > 0 && ", then ", h("b", each)]);
  return h(
    "div.invitation",
    h(
      "div.stack",
      qr
        ? [
            h("img", { src: qr, alt: "A QR code for the phone" }),
            h("p.soft", `It lasts ${count(Math.round(seconds / 60), "minute")}.`),
          ]
        : h("p", "This device can be the camera. To use another, ask an owner."),
      link(qr ? "Use this device instead" : "Use this device", isSecureContext ? "#/phone" : address),
    ),
    h(
      "div.stack",
      h(
        "ol.steps",
        qr && h("li", "Point the phone’s camera at the code, on the same Wi-Fi, and open the link."),
        h(
          "li",
          "The phone will warn that “the connection is not private”. That is because the page comes from " +
            "your own scorekeeper, which no company vouches for.",
          h("p", "On an iPhone, tap ", tapOn("Show Details", "visit this website", "Visit Website"), "."),
          h("p", "On Android, tap ", tapOn("Advanced", "Proceed"), "."),
        ),
        h("li", "Tap ", h("b", "Allow"), " when it asks for the camera."),
      ),
      h("p.soft", "If nothing opens, let Dice Companion (Python) through this computer’s firewall."),
    ),
  );
}

function inviteAPhone() {
  let wasWorking = phoneWorks(app.state);
  const view = (offer) => {
    wasWorking = wasWorking && phoneWorks(app.state);
    if (!offer.reachable) return unreachable();
    if (wasWorking)
      return [
        h("p.soft", "A phone is the camera now. To change phones, first tap Stop on it."),
        steps(offer),
      ];
    if (!phoneWorks(app.state)) return steps(offer);
    return [
      h("p", { role: "status" }, "The phone is the camera now."),
      button("See its picture", closeSheet, { look: "primary" }),
    ];
  };
  tapToSend("camera/phone", {}, (offer) => openSheet(USE_A_PHONE, () => view(offer)));
}

function askForAddress() {
  const draft = { source: "" };
  const save = () => tap(() => send("camera/choose", draft).then(closeSheet), { field: "source" });
  openSheet("A network camera", () => [
    h("p", "Type the address that the camera or its app shows. It starts with http:// or rtsp://."),
    form(
      save,
      textBox("source", draft, "source", { "aria-label": "Address", inputmode: "url" }),
      button("Use it", null, { type: "submit", look: "primary" }),
    ),
    refusalOf("source"),
  ]);
}

export function phoneButton(look) {
  return button(USE_A_PHONE, inviteAPhone, { look, icon: "tablet" });
}

function choices() {
  const phone = field(
    "A phone",
    "Stand it over the dice. There is nothing to install.",
    phoneButton("primary"),
  );
  if (!may("owner")) return [phone, h("p.soft", "An owner can choose another camera.")];
  const { data } = fetched("cameras", { everyMs: 3000 }); // A webcam may be plugged in meanwhile.
  const choice = (source, label, help) =>
    field(
      h("bdi", label),
      help,
      source === app.state.camera.name
        ? h("span.tag", "chosen")
        : button("Use", () => tapToSend("camera/choose", { source }, closeSheet), {
            "aria-label": `Use: ${label}`,
          }),
    );
  return [
    phone,
    data && data.cameras.map(({ source, label }) => choice(source, label)),
    data &&
      data.takes_an_address &&
      field(
        "A network camera",
        "Or a phone app that acts as one.",
        button("Type its address", askForAddress),
      ),
    choice("none", "No camera", "Tap the dice in, or take a photo of each throw."),
    choice("demo", "The demo", "Pretend dice, to look around with."),
  ];
}

export function choiceCard() {
  return h("section.card.stack", h("h2", "Choose a camera"), choices());
}

export function showChoice() {
  openSheet("Choose a camera", choices);
}
