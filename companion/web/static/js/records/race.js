// Every player's score, turn by turn. Each line ends in its player's name.

import { h } from "../dom.js";
import { number, paint } from "../parts.js";
import { isSeatChange, readMove } from "./moves.js";
import { playersOf } from "./record.js";

const MOST_POINTS = 400;
const DASHES = ["none", "10 7", "1 7", "12 7 1 7"]; // So that lines differ by more than their colour.
const LINE = 19; // The height of a name.

/** A few round figures that span low to high. */
function gridLines(low, high) {
  const rough = Math.max(1, (high - low) / 6);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough);
  const first = Math.floor(low / step);
  return Array.from(
    { length: Math.max(1, Math.ceil(high / step) - first) + 1 },
    (_, at) => (first + at) * step,
  );
}

function short(name, letters) {
  const all = Array.from(name);
  return all.length > letters ? `${all.slice(0, letters - 1).join("")}…` : name;
}

/** How many of the record's turns had begun when a latecomer first joined, or 0. */
function joinedAt({ turns }, seat) {
  const kindsIn = (turn) => turn.moves.filter((it) => it.seat === seat).map((it) => readMove(it.move).kind);
  const first = turns.findIndex((turn) => kindsIn(turn).length);
  return first >= 0 && kindsIn(turns[first])[0] === "join" ? first + 1 : 0;
}

export function race(record) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const scale = Math.max(1, rem / 17);
  const width = Math.min(900, (window.innerWidth - 4 * rem) / scale); // So that no text is drawn smaller.
  const narrow = width < 500;
  const room = (narrow ? 115 : 170) + (record.left.length ? 40 : 0); // For the names.
  const [height, left, right, top, bottom] = [300, 52, width - room, 14, 272];
  const every = Math.ceil(record.turns.length / MOST_POINTS);
  const steps = [
    record.start_scores,
    ...record.turns.filter((_, at) => at % every === 0).map((turn) => turn.scores),
  ];
  if (every > 1) steps.push(record.scores);
  const lines = gridLines(Math.min(0, ...steps.flat()), Math.max(...steps.flat()));
  const [low, high] = [lines[0], lines[lines.length - 1]];
  const x = (step) => left + ((right - left) * step) / Math.max(1, steps.length - 1);
  const y = (score) => bottom - ((bottom - top) * (score - low)) / (high - low);

  const ranked = playersOf(record).sort((one, other) => record.scores[other.seat] - record.scores[one.seat]);
  let above = top - LINE;
  const runner = (player, rank) => {
    const score = record.scores[player.seat];
    above = Math.min(Math.max(y(score), above + LINE), bottom - LINE * (ranked.length - 1 - rank));
    const points = steps.map((scores, step) => `${x(step).toFixed(1)},${y(scores[player.seat]).toFixed(1)}`);
    return h(
      "g",
      { class: paint(player) },
      h("polyline", {
        points: points.slice(Math.floor(joinedAt(record, player.seat) / every)).join(" "),
        "stroke-dasharray": DASHES[player.seat % DASHES.length],
      }),
      h("line.leader", { x1: right, y1: y(score), x2: right + 14, y2: above }),
      h("circle", { cx: right, cy: y(score), r: 5.5 }),
      h(
        "text.runner",
        { x: right + 17, y: above + 5 },
        short(player.name, narrow ? 6 : 12),
        player.left ? " (left) " : " ",
        number(score),
      ),
    );
  };

  const played = record.turns.filter(({ moves }) => !moves.every(isSeatChange));
  const summary = ranked.map((player) => `${player.name} ${record.scores[player.seat]}`).join(", ");
  return h(
    "svg.chart",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": `The race, turn by turn. It ends ${summary}.`,
    },
    lines.map((score) => [
      h("line.grid", { x1: left, x2: right, y1: y(score), y2: y(score) }),
      h("text", { x: left - 8, y: y(score) + 5, "text-anchor": "end" }, number(score)),
    ]),
    h("text", { x: left, y: height - 6 }, "Start"),
    h("text", { x: right, y: height - 6, "text-anchor": "end" }, `Turn ${played.length}`),
    ranked.map(runner),
  );
}
