// A photo as a throw. A file input opens the device's own camera, so this works over plain http too.

import { pause } from "../api.js";
import { app, tell } from "../app.js";
import { drawOn, jpegInBase64 } from "../canvas.js";
import { gameTap, noteWhatIsShown, sendMove } from "../taps.js";

const LONGEST = 1600;
const QUALITY = 0.85;
const CATCH_UP_MS = 10000; // The page was hidden while the camera was open.

const input = Object.assign(document.createElement("input"), {
  type: "file",
  accept: "image/*",
  hidden: true,
});
input.setAttribute("capture", "environment");
document.documentElement.append(input);

let tapped = false; // A photo is meant for the game as it was when the button was tapped.

async function opened(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return image;
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

input.addEventListener("change", async () => {
  const [file] = input.files;
  if (!file) return;
  if (!tapped) noteWhatIsShown();
  tapped = false;
  const image = await opened(file);
  input.value = "";
  if (!image) {
    tell("That file is no photo that this browser can open. Take a new one.", true);
    return;
  }
  const photo = jpegInBase64(drawOn(document.createElement("canvas"), image, LONGEST), QUALITY);
  for (let waited = 0; app.link === "lost" && waited < CATCH_UP_MS; waited += 100) await pause(100);
  gameTap(() => sendMove("camera/photo", { photo }));
});

export function takePhoto() {
  tapped = true;
  input.click();
}
