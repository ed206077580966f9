// How often the camera has read each face, against what fair dice would do.

import { may } from "../app.js";
import { die, FACES } from "../dice.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { icon } from "../icons.js";
import { bar, button, heading, number } from "../parts.js";
import { when } from "../records/record.js";
import { confirmFirst } from "../sheet.js";
import { tapToSend } from "../taps.js";

export const tab = "players";

const VERDICTS = { "too-few": "clock", fair: "check", unfair: "warning" };

function startAfresh() {
  confirmFirst(
    "Start counting afresh?",
    "Do this for a new set of dice. No game is lost.",
    "Start afresh",
    () => tapToSend("fairness/reset"),
  );
}

function chart({ counts, band, face: suspect }) {
  const height = (amount) => `${(100 * amount) / (1.15 * Math.max(1, band[1], ...counts))}%`;
  const column = (face) =>
    h(
      "li",
      { class: { suspect: face === suspect } },
      h(
        "div.column",
        h("span.band", { style: { bottom: height(band[0]), height: height(band[1] - band[0]) } }),
        h("span.face-bar", { style: { height: height(counts[face - 1]) } }),
      ),
      die(face),
      h("b", face === suspect && icon("warning"), number(counts[face - 1])),
    );
  return h("ul.fairness.felt", FACES.map(column));
}

export function view() {
  const check = fetched("fairness").data;
  return h(
    "div.page",
    heading(
      "Are the dice fair?",
      may("owner") && button("New dice: start afresh", startAfresh, { icon: "redo" }),
    ),
    check && [
      h(
        "section.card.stack",
        h("h2", icon(VERDICTS[check.verdict]), " ", check.text),
        h("p", check.detail),
        check.verdict === "too-few" && bar(check.dice / check.needed),
      ),
      chart(check),
      h(
        "p.soft",
        `${number(check.dice)} ${check.dice === 1 ? "die" : "dice"} read by the camera${check.since ? ` since ${when(check.since)}` : ""}. `,
        "A fair face mostly stays between the dashed lines. Tapped, demo and computer rolls are left out.",
      ),
    ],
  );
}
