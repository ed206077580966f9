// This device as the scorekeeper's camera, whichever screen it shows. It sends one frame at a time.

import { pause, post, postJpeg, Refusal } from "../api.js";
import { change } from "../app.js";
import { onState } from "../connection.js";
import { prefer, preferences } from "../preferences.js";
import { newRun } from "./frames.js";

const REAR_CAMERA = {
  // Left to resize, a browser would crop the picture to this shape.
  video: { facingMode: "environment", width: 1280, height: 720, frameRate: 30, resizeMode: "none" },
};
const PROBLEMS = {
  NotAllowedError:
    "This page was not allowed to use the camera. Tap the small sign beside the address, allow the camera " +
    "in the page's settings, and try again.",
  NotFoundError: "This device has no camera that the browser can use. Try another phone.",
  insecure: "A browser gives its camera only to an https page. On the Camera screen, choose “Use a phone”.",
  busy: "Another app has this camera. Close it or end the call, and the picture comes back by itself.",
};
const LATE_MS = 1500; // A frame that has not arrived by then is given up.
const FROZEN_MS = 3000;
const [QUICK_TRIES, RETRY_MS] = [2, 500];

export const phone = { on: false, seeing: false, problem: null };
export const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
video.setAttribute("aria-hidden", true);

let attempt = 0; // Each asks for the camera once, and ends when another begins.
let opening = false;
let claiming = false; // Only a person's choice takes the place of another camera.

function release() {
  attempt += 1;
  opening = false;
  if (video.srcObject) video.srcObject.getTracks().forEach((track) => track.stop());
  video.srcObject = null;
  video.remove();
}

function stop(problem) {
  release();
  prefer("cameraId", null);
  change(phone, { on: false, seeing: false, problem });
}

export function stopBeingTheCamera() {
  stop(null);
}

export function beTheCamera() {
  if (!navigator.mediaDevices) return stop(PROBLEMS.insecure);
  claiming = true;
  prefer("cameraId", preferences.cameraId || String(crypto.getRandomValues(new Uint32Array(1))));
  change(phone, { on: true, problem: null });
  return open();
}

async function open() {
  release();
  if (document.hidden) return;
  const mine = attempt;
  const going = () => mine === attempt;
  opening = true;
  try {
    const stream = await navigator.mediaDevices.getUserMedia(REAR_CAMERA);
    if (!going()) return stream.getTracks().forEach((track) => track.stop());
    document.documentElement.append(Object.assign(video, { srcObject: stream }));
    await video.play();
  } catch ({ name }) {
    if (!going()) return;
    if (PROBLEMS[name]) return stop(PROBLEMS[name]);
    change(phone, { seeing: false, problem: PROBLEMS.busy });
    await pause(FROZEN_MS);
    return going() && open();
  }
  await sendFrames(going);
  if (going()) open();
}

/** When the next frame was taken, or null if none comes. */
function nextFrame() {
  return new Promise((resolve) => {
    const [timer, before] = [setTimeout(resolve, FROZEN_MS, null), video.currentTime];
    const take = (now, { captureTime } = {}) => {
      clearTimeout(timer);
      resolve(captureTime || now);
    };
    const look = (now) => (video.currentTime === before ? requestAnimationFrame(look) : take(now));
    if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(take);
    else requestAnimationFrame(look); // Before iOS 15.4.
  });
}

/** Ends when the camera has stopped giving pictures. */
async function sendFrames(going) {
  const [track] = video.srcObject.getVideoTracks();
  let [worthSending, sentSize, failures] = [newRun(), null, 0];
  for (;;) {
    const taken = await nextFrame();
    if (!going() || !taken || track.readyState === "ended") return;
    opening = false;
    if (track.muted) continue; // As during a call on an iPhone, whose frames are then black.
    if (!phone.seeing) change(phone, { seeing: true, problem: null });
    const size = `${video.videoWidth} ${video.videoHeight}`;
    const fresh = size !== sentSize;
    const jpeg = (fresh ? (worthSending = newRun()) : worthSending)(video, performance.now());
    if (!jpeg) continue;
    const query = { time: (taken / 1000).toFixed(3), sender: preferences.cameraId };
    Object.assign(query, fresh && { fresh: 1 }, !jpeg.length && { same: 1 });
    try {
      if (claiming) await post("camera/choose", { source: "phone" });
      claiming = false;
      await postJpeg(`camera/frames?${new URLSearchParams(query)}`, jpeg, LATE_MS);
      [sentSize, failures] = [size, 0];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!going()) return;
      if (error.status === 401) return stop(null);
      if (error.status === 403) return stop(error.message);
      if (error.why === "camera") return stop("Another camera was chosen, so this one has stopped.");
      if (error.why === "taken") return stop(error.message);
      if (error.why) sentSize = null;
      if (jpeg.length) worthSending = newRun();
      failures += 1;
      if (failures > QUICK_TRIES) await pause(RETRY_MS);
    }
  }
}

/** After a lock, a call or another app, a phone's camera may give black or frozen frames and no sign of it. */
function askAgain() {
  if (phone.on && (document.hidden || !opening)) open();
}

document.addEventListener("visibilitychange", askAgain);
window.addEventListener("focus", askAgain);
window.addEventListener("pageshow", askAgain);

onState((_, before) => {
  if (before || !preferences.cameraId || phone.on) return;
  change(phone, { on: true }); // The page was reloaded.
  open();
});
