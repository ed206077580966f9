// The scorekeeper's question, beside the picture that it is about.

import { app } from "../app.js";
import { die } from "../dice.js";
import { h } from "../dom.js";
import { button } from "../parts.js";
import { markedPicture } from "../picture.js";
import { tapMove } from "../taps.js";
import { correctThrow } from "./correct.js";
import { pendingDice } from "./dice.js";
import { takePhoto } from "./photo.js";

const ALIKE = 3; // This many answers that differ only in a face are drawn as a row of dice, under one of these.
const HEADINGS = {
  face_is: "The marked die is a…",
  thing_is: "It is a…",
  missing_is: "The missing die is a…",
  leave_out: "Leave out a…",
};

function answersView({ answers, highlight }, thrown) {
  const all = answers.map(({ kind, params, text }, at) => ({
    kind,
    face: params.face,
    words: text,
    lit: at === highlight,
    onclick: () => tapMove("answer", { answer: at }),
  }));
  const withFace = all.filter(({ kind }) => HEADINGS[kind]);
  const alike = withFace.length >= ALIKE ? withFace : [];
  const inWords = ({ words, lit, onclick }) =>
    button(words, onclick, { look: lit ? "primary" : "plain", icon: lit && "next" });
  const asDie = ({ words, face, lit, onclick }) =>
    h("button", { type: "button", "aria-label": words, "aria-pressed": lit, onclick }, die(face));
  const setDice = () =>
    correctThrow(
      thrown,
      Math.max(
        0,
        thrown.dice.findIndex((each) => each.doubt),
      ),
    );
  return [
    alike.length > 0 && h("div", h("p", HEADINGS[alike[0].kind]), h("div.faces", alike.map(asDie))),
    h(
      "div.row",
      all.filter((answer) => !alike.includes(answer)).map(inWords),
      thrown && button("Set the dice", setDice, { icon: "pencil" }),
      thrown && thrown.photo && button("Another photo", takePhoto, { icon: "camera" }),
    ),
  ];
}

export function questionView(question, thrown) {
  return h(
    "div.question.snug",
    { key: app.state.version, role: "group", "aria-label": "A question" },
    h("h2", question.text),
    h(
      "div.matter",
      thrown &&
        h(
          "div.evidence",
          app.state.camera.picture || thrown.photo ? markedPicture(thrown) : pendingDice(thrown, 0),
        ),
      h("div.answers", answersView(question, thrown)),
    ),
  );
}
