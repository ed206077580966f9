// All that a device sees until it has been let in.

import { pause, post, Refusal } from "../api.js";
import { app, change, tell } from "../app.js";
import { connect } from "../connection.js";
import { h } from "../dom.js";
import { refusalOf, textBox } from "../messages.js";
import { button, form } from "../parts.js";
import { emptyState } from "../shell.js";
import { tap } from "../taps.js";

export const tab = "join";

const KINDS = [
  [/iPad/, "iPad"],
  [/iPhone/, "iPhone"],
  [/TV|Tizen|Web0S|CrKey/, "Television"],
  [/Android.*Mobile/, "Android phone"],
  [/Android/, "Android tablet"],
  [/Macintosh/, navigator.maxTouchPoints ? "iPad" : "Mac"], // Since iPadOS 13 an iPad calls itself a Mac.
  [/./, "Computer"],
];
const [, name] = KINDS.find(([pattern]) => pattern.test(navigator.userAgent));

const joining = { code: "", how: null, ticket: null };

function sendCode() {
  const job = async () => {
    await post("join", { code: joining.code, name, ticket: joining.ticket });
    Object.assign(joining, { code: "", how: null, ticket: null });
    await connect();
  };
  tap(job, { field: "code" });
}

/** A code comes in the address when its QR code was scanned. It is not left in the browser's history. */
export function enter(code) {
  if (!code) return;
  joining.code = code;
  history.replaceState(null, "", location.hash.slice(0, -code.length));
  sendCode();
}

/** It ends once somebody answers, the time runs out, or this device joins by a code. */
async function waitForAnswer(ticket) {
  const asking = () => joining.ticket === ticket && app.link === "locked";
  while (asking()) {
    try {
      const { joined, how } = await post("join/wait", { ticket });
      if (joined) {
        await connect();
        break;
      }
      if (asking()) change(joining, { how });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status && asking()) {
        tell(error.message, true);
        break;
      }
    }
    await pause(1000);
  }
  if (joining.ticket === ticket) change(joining, { how: null, ticket: null });
}

function ask() {
  tap(async () => {
    const { ticket, how } = await post("join/ask", { name });
    change(joining, { ticket, how });
    waitForAnswer(ticket);
  });
}

export function view() {
  return h(
    "div.page.alone",
    h("h1", "Dice Companion"),
    joining.how
      ? h("div", { role: "status" }, emptyState([0, 0, 0], "Waiting to be let in", joining.how))
      : emptyState(
          [5, 1, 6],
          "Join the game",
          "Only the devices that you let in can see the game and the camera.",
          button("Ask to join", ask, { look: "primary", icon: "hand" }),
        ),
    h(
      "section.card.stack",
      h("p", "Or type the code from Settings, “Join another device”, on an owner’s screen."),
      form(
        sendCode,
        textBox("code", joining, "code", { "aria-label": "Code", placeholder: "Code", inputmode: "numeric" }),
        button("Join", null, { type: "submit" }),
      ),
      refusalOf("code"),
    ),
  );
}
