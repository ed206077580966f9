// All that a device sees until it has been let in.

import { complain, post } from "../api.js";
import { change } from "../app.js";
import { connect } from "../connection.js";
import { h } from "../dom.js";
import { button, form } from "../parts.js";
import { emptyState } from "../shell.js";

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

const joining = { code: "", how: null };

function sendCode() {
  post("join", { code: joining.code, name }).then(connect, complain);
}

/** A code comes in the address when its QR code was scanned. It is not left in the browser's history. */
export function enter(code) {
  if (!code) return;
  joining.code = code;
  history.replaceState(null, "", "#/play");
  sendCode();
}

async function ask() {
  try {
    const { ticket, how } = await post("join/ask", { name });
    let answer = { joined: false, how };
    while (!answer.joined) {
      change(joining, { how: answer.how });
      await new Promise((resolve) => setTimeout(resolve, 1000));
      answer = await post("join/wait", { ticket });
    }
    connect();
  } catch (error) {
    complain(error);
  }
  change(joining, { how: null });
}

export function view() {
  return h(
    "div.page.alone",
    h("h1", "Dice Companion"),
    joining.how
      ? h("div", { role: "status" }, emptyState([0, 0, 0], "Knock, knock", joining.how))
      : emptyState(
          [5, 1, 6],
          "Join this table",
          "Only the devices that you let in can see the game and the camera.",
          button("Ask to join", ask, { look: "primary", icon: "hand" }),
        ),
    h(
      "section.card.stack",
      h("p", "Or type the code that a joined screen shows under Settings."),
      form(
        sendCode,
        h("input", {
          "aria-label": "Code",
          placeholder: "Code",
          inputmode: "numeric",
          autocomplete: "off",
          value: joining.code,
          oninput: (event) => (joining.code = event.target.value),
        }),
        button("Join", null, { type: "submit" }),
      ),
    ),
  );
}
