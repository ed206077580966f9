import { h } from "./dom.js";

export const FACES = [1, 2, 3, 4, 5, 6];

// The places of each face's pips on a three by three grid, counted along its rows.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die showing `face`, or a blank one. `look` is a class: "ghost" for a die that is only wanted. */
export function die(face, look = "plain") {
  const pips = PIPS[face || 0].map((place) =>
    h("circle", {
      class: { ace: face === 1 },
      cx: 27 + 23 * (place % 3),
      cy: 24 + 23 * Math.floor(place / 3),
      r: face === 1 ? 13 : 8.6,
    }),
  );
  const label = face ? { role: "img", "aria-label": String(face) } : { "aria-hidden": true };
  return h(
    "svg.die",
    { viewBox: "0 0 100 100", class: { [look]: true }, ...label },
    h("rect.die-side", { x: 2, y: 8, width: 96, height: 91, rx: 21 }),
    h("rect.die-top", { x: 2, y: 1, width: 96, height: 92, rx: 21 }),
    pips,
  );
}

export function diceRow(faces) {
  return h(
    "span.dice-row",
    faces.map((face) => die(face)),
  );
}

/** A move of a transcript, split into its word and the faces that it names. */
export function parseMove(text) {
  const [kind, ...rest] = text.split(" ");
  return { kind, rest, faces: kind === "roll" || kind === "keep" ? rest.map(Number) : [] };
}

export function faceButtons(onface, disabled = false) {
  return h(
    "div.faces",
    FACES.map((face) =>
      h(
        "button",
        {
          type: "button",
          disabled,
          "data-repeats": "",
          "aria-label": `Tap in a ${face}`,
          onclick: () => onface(face),
        },
        die(face),
      ),
    ),
  );
}
