// The table's question, beside the picture that it is about.

import { app } from "../app.js";
import { die } from "../dice.js";
import { h } from "../dom.js";
import { button } from "../parts.js";
import { markedPicture } from "../picture.js";
import { tapOnce } from "../taps.js";
import { correctThrow } from "./correct.js";
import { pendingDice } from "./dice.js";

const ALIKE = 3; // This many answers that differ only in a final face are drawn as a row of dice.

function answersView({ answers, highlight }, thrown) {
  const all = answers.map((words, at) => {
    const [, stem, face] = words.match(/^(\D+) ([1-6])$/) || [];
    return { words, stem, face, lit: at === highlight, onclick: () => tapOnce("answer", { answer: at }) };
  });
  const alike = all.filter(({ stem }) => stem && all.filter((other) => other.stem === stem).length >= ALIKE);
  const inWords = ({ words, lit, onclick }) =>
    button([words, lit && h("span.tag", "Bank")], onclick, { look: lit ? "primary" : "plain" });
  const asDie = ({ words, face, lit, onclick }) =>
    h("button", { type: "button", "aria-label": words, "aria-pressed": lit, onclick }, die(Number(face)));
  const setDice = () =>
    correctThrow(
      thrown,
      Math.max(
        0,
        thrown.dice.findIndex((each) => each.doubt),
      ),
    );
  return [
    alike.length > 0 && h("div", h("p", `${alike[0].stem}…`), h("div.faces", alike.map(asDie))),
    h(
      "div.row",
      all.filter((answer) => !alike.includes(answer)).map(inWords),
      thrown && button("Set the dice", setDice, { icon: "pencil" }),
    ),
  ];
}

export function questionView(question, thrown) {
  return h(
    "div.question",
    { key: question.id, role: "group", "aria-label": "A question" },
    h("h2", question.text),
    h(
      "div.matter",
      thrown && h("div.evidence", app.state.camera.picture ? markedPicture(thrown) : pendingDice(thrown, 0)),
      h("div.answers", answersView(question, thrown)),
    ),
  );
}
