// Taps that change the game go to the table one at a time, in order, and each at most once.

import { complain, post, Refusal } from "./api.js";
import { app, tell } from "./app.js";
import { accept } from "./connection.js";

const SCREEN = crypto.getRandomValues(new Uint32Array(2)).join("-");

const BOUNCE_MS = 300;
const BOUNCE_PX = 16;

let lastClick = null;
let line = Promise.resolve();
let waiting = 0;
let sent = 0;
let version = null; // What the tapper saw, carried forward by this screen's own moves alone.
const unanswered = new Set();

async function send(path, body) {
  sent += 1;
  const whole = { version, request: `${SCREEN}-${sent}`, ...body };
  // The reply may be all that was lost. The table knows the request by its id, and acts on it once.
  const state = await post(path, whole).catch((error) =>
    error.status ? Promise.reject(error) : post(path, whole),
  );
  version = state.version;
  accept(state);
}

/** Runs job(send) after the taps before it. Resolves to whether it went through. */
export function inOrder(job) {
  if (app.link !== "live") {
    tell("This screen is not in touch with the table, so nothing was done.", true);
    return Promise.resolve(false);
  }
  if (!waiting) version = app.state.version;
  waiting += 1;
  tell(null);
  const done = line
    .then(() => job(send))
    .then(
      () => true,
      (error) => {
        const stale = new Refusal("The game had just moved on, so that tap did nothing.");
        complain(error.status === 409 ? stale : error);
        return false;
      },
    )
    .finally(() => (waiting -= 1));
  line = done.catch(() => false);
  return done;
}

/** A tap that counts every time: Keep's stepping, an undo. */
export function tap(path, body) {
  return inOrder((sendNow) => sendNow(path, body));
}

/** A tap that a bouncing finger must not repeat: Bank, an answer, a new game. */
export function tapOnce(path, body) {
  const key = JSON.stringify([path, body]);
  if (unanswered.has(key)) return Promise.resolve(false);
  unanswered.add(key);
  return tap(path, body).finally(() => unanswered.delete(key));
}

/** The second half of a double tap must not work whatever the first half brought under the finger. */
export function dropStrayClick(event) {
  if (!event.detail || event.target.matches("input")) return; // By keyboard, or passed on by a label.
  const click = {
    time: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
    control: event.target.closest("a, button"),
  };
  const last = lastClick;
  const double =
    last && click.time - last.time < BOUNCE_MS && Math.hypot(click.x - last.x, click.y - last.y) < BOUNCE_PX;
  if (double && last.control && (!last.control.isConnected || last.control.closest("[inert]"))) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastClick = click;
  }
}
