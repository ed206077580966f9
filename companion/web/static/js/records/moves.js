// A transcript's moves: reading them, writing them, and saying them in words.

import { diceRow, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { count } from "../parts.js";

const SEAT_CHANGES = ["join", "leave", "skip", "adjust", "finish"];

export const isSeatChange = ({ move }) => SEAT_CHANGES.includes(parseMove(move).kind);

/** Any name may be in quotes, and some must be. */
export const writeName = (name) => `"${name.replace(/"/g, '""')}"`;

const readName = (text) => (text.startsWith('"') ? text.slice(1, -1).replace(/""/g, '"') : text);

/** The move's `kind` and `faces`, with the `name` of its player or box and its `points` if it has them. */
export function readMove(move) {
  const { kind, rest, faces } = parseMove(move);
  const hasPoints = kind === "points" || kind === "adjust" || (kind === "score" && rest.length > 1);
  const points = hasPoints ? Number(rest.pop()) : null;
  return { kind, faces, points, name: readName(rest.join(" ")) };
}

export function moveInWords(move) {
  const { kind, faces, name, points } = readMove(move);
  const word = kind[0].toUpperCase() + kind.slice(1);
  const words = {
    join: [h("bdi", name), " joins the game"],
    leave: [h("bdi", name), " leaves the game"],
    adjust: [h("bdi", name), points < 0 ? " loses " : " gets ", count(Math.abs(points), "point"), " by hand"],
    skip: "Turn skipped",
    finish: "The game is ended as it stands",
    points: count(points, "point"),
    score: `Score ${name.replace(/-/g, " ")}${points === null ? "" : ` for ${points}`}`,
    shut: `Shut ${name.replace(/ /g, " and ")}`,
  };
  return words[kind] || [word, " ", faces.length ? diceRow(faces) : name];
}
