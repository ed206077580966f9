// Draws a result as a picture.

import { PATHS } from "../icons.js";
import { paint } from "../parts.js";

const [WIDTH, EDGE, TOP, FOOT, GAP] = [1080, 64, 400, 130, 16];
const [FELT, DEEP_FELT, WOOD, IVORY, GOLD, INK] = [
  "#17634a",
  "#0d4533",
  "#b9773f",
  "#fffaf0",
  "#ffc53d",
  "#35221a",
];
const PIPS = [
  [-1, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [0, 0],
];

/** A player's colour and the ink that reads on it, from the style sheet. */
function coloursOf(player) {
  const probe = document.body.appendChild(document.createElement("i"));
  [probe.className] = Object.keys(paint(player));
  const found = ["--colour", "--on"].map((name) => getComputedStyle(probe).getPropertyValue(name).trim());
  probe.remove();
  return found;
}

function box(pen, colour, x, y, width, height, radius) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
  pen.fill();
}

function disc(pen, colour, x, y, radius) {
  box(pen, colour, x - radius, y - radius, 2 * radius, 2 * radius, radius);
}

/** One line, centred on `y`, and as much smaller as it must be to fit its room. Returns its width. */
function write(pen, words, x, y, { size, colour, room, align = "center", weight = 600 }) {
  const font = (pixels) => `${weight} ${pixels}px Fredoka, system-ui, sans-serif`;
  Object.assign(pen, { font: font(size), fillStyle: colour, textAlign: align });
  const fitted = Math.max(size / 2, Math.min(size, (size * room) / pen.measureText(words).width));
  pen.font = font(fitted);
  pen.fillText(words, x, y + 0.35 * fitted, room);
  return Math.min(room, pen.measureText(words).width);
}

function crown(pen, colour, x, y, size) {
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 24, size / 24);
  pen.fillStyle = colour;
  pen.fill(new Path2D(PATHS.crown));
  pen.restore();
}

function die(pen, x, y, size, turn, pips) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(turn);
  box(pen, IVORY, -size / 2, -size / 2, size, size, size / 5);
  for (const [across, down] of PIPS.slice(0, pips))
    disc(pen, INK, (across * size) / 4, (down * size) / 4, size / 11);
  pen.restore();
}

function table(pen, height) {
  const felt = pen.createRadialGradient(WIDTH / 2, 260, 100, WIDTH / 2, 260, height);
  felt.addColorStop(0, FELT);
  felt.addColorStop(1, DEEP_FELT);
  box(pen, WOOD, 0, 0, WIDTH, height, 0);
  box(pen, felt, 20, 20, WIDTH - 40, height - 40, 44);
  die(pen, WIDTH / 2 - 150, 132, 76, -0.25, 5);
  die(pen, WIDTH / 2 + 150, 132, 76, 0.3, 4);
}

function line(pen, row, top, height) {
  const [y, size, [colour, on]] = [top + height / 2, height * 0.44, coloursOf(row)];
  const [chipAt, right] = [EDGE + 1.2 * height, WIDTH - EDGE - 32];
  const ink = { size, colour: INK };
  box(pen, row.won ? GOLD : IVORY, EDGE, top, WIDTH - 2 * EDGE, height, 26);
  if (row.won) crown(pen, INK, EDGE + 0.45 * height, y, height / 2);
  else if (row.place) write(pen, row.place, EDGE + 0.45 * height, y, { ...ink, room: height / 2 });
  disc(pen, colour, chipAt, y, height * 0.35);
  const initial = Array.from(row.name)[0].toUpperCase();
  write(pen, initial, chipAt, y, { size: size * 0.85, colour: on, room: height / 2 });
  let end = right - write(pen, row.score, right, y, { ...ink, room: 260, align: "right" }) - 20;
  end -= write(pen, row.note, end, y, { ...ink, size: 28, room: 240, align: "right", weight: 400 }) + 20;
  const start = chipAt + height / 2;
  write(pen, row.label, start, y, { ...ink, room: end - start, align: "left", weight: 500 });
}

/** A result has a `headline`, an `about` and `rows`, as share.js makes them. */
export function poster({ headline, about, rows }) {
  const each = rows.length > 6 ? 88 : 120;
  const height = TOP + rows.length * (each + GAP) + FOOT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const middle = { colour: IVORY, room: WIDTH - 2 * EDGE };
  table(pen, height);
  if (rows.some(({ won }) => won)) {
    disc(pen, GOLD, WIDTH / 2, 128, 66);
    crown(pen, INK, WIDTH / 2, 128, 92);
  } else {
    die(pen, WIDTH / 2, 128, 100, 0.08, 5);
  }
  write(pen, headline, WIDTH / 2, 262, { ...middle, size: 88 });
  write(pen, about, WIDTH / 2, 342, { ...middle, size: 38, weight: 400 });
  rows.forEach((row, at) => line(pen, row, TOP + at * (each + GAP), each));
  write(pen, "Dice Companion", WIDTH / 2, height - 80, { ...middle, size: 32, weight: 500 });
  return canvas;
}
