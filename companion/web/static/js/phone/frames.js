// Turns a video's frames into what is worth sending: pictures while something moves, and little else.

import { drawOn, jpegInBase64 } from "../canvas.js";

const LONGEST = 960;
const SMALL = 384; // Changes are looked for at this size, in squares of four pixels.
const LEVELS = 16;
const SQUARES = 4;

const SETTLE_MS = 800; // Pictures go on for this long after a change, for the dice to be seen at rest.
const REFRESH_MS = 5000;
const SAME_MS = 250; // Between them, word that nothing has changed.
const FRAME_MS = 30;
const BYTES_A_MS = 850;
const [FEW_BYTES, MANY_BYTES] = [30000, 45000];
const [WORST, BEST] = [0.45, 0.8];

const [large, small] = [document.createElement("canvas"), document.createElement("canvas")];
small.getContext("2d", { willReadFrequently: true });

/** The sums of red, green and blue in each square. */
function squaresOf(video) {
  const { width, height } = drawOn(small, video, SMALL);
  const { data } = small.getContext("2d").getImageData(0, 0, width, height);
  const [across, down, row] = [width >> 1, height >> 1, 4 * width];
  const sums = new Int16Array(3 * across * down);
  for (let y = 0, to = 0; y < down; y += 1)
    for (let x = 0; x < across; x += 1)
      for (let at = 2 * y * row + 8 * x, end = at + 3; at < end; at += 1, to += 1)
        sums[to] = data[at] + data[at + 4] + data[at + row] + data[at + row + 4];
  return sums;
}

function differ(one, other) {
  let changed = 0;
  for (let at = 0; at < one.length; at += 1) if (Math.abs(one[at] - other[at]) > 4 * LEVELS) changed += 1;
  return changed >= 3 * SQUARES;
}

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** One run of frames that have all arrived. After one is lost, begin another. */
export function newRun() {
  let [sent, quality] = [null, BEST];
  let [changedAt, pictureAt, wordAt, freeAt] = [0, 0, 0, 0];

  /** Gives a JPEG, an empty one if nothing has changed, or null if this frame is to be left out. */
  return (video, now) => {
    if (now < freeAt) return null;
    const squares = squaresOf(video);
    if (!sent || differ(sent, squares)) changedAt = now;
    if (now - changedAt > SETTLE_MS && now - pictureAt < REFRESH_MS) {
      if (now - wordAt < SAME_MS) return null;
      wordAt = now;
      return new Uint8Array();
    }
    const jpeg = bytesOf(jpegInBase64(drawOn(large, video, LONGEST), quality));
    if (jpeg.length > MANY_BYTES) quality = Math.max(WORST, quality - 0.05);
    if (jpeg.length < FEW_BYTES) quality = Math.min(BEST, quality + 0.05);
    // Time that a wait for the next frame has left over is carried on, so that the rate is met in the mean.
    freeAt = Math.max(freeAt, now - FRAME_MS) + Math.max(FRAME_MS, jpeg.length / BYTES_A_MS);
    [sent, pictureAt, wordAt] = [squares, now, now];
    return jpeg;
  };
}
