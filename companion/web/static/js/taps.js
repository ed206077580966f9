// The one way to change anything. Taps are taken in order, one at a time, and each acts at most once.

import { deadlineIn, pause, post, Refusal } from "./api.js";
import { app, change, tell } from "./app.js";
import { accept, connect } from "./connection.js";
import { click } from "./finger.js";

const SCREEN = crypto.getRandomValues(new Uint32Array(2)).join("-");

const SLOW_MS = 700; // Behind a slower tap, another may be the same one made again.
const TRY_MS = 3000;
const TRIES_IN_TIME = 3;
const RETRY_MS = 300;
const PAUSE_MS = 1500;
const BYTES_A_MS = 100; // A large import gets longer.

let line = Promise.resolve();
let waiting = 0;
let sent = 0;
let stalls = 0;
let ignored = false;
let lostAt = -Infinity;
let seen = null; // The `table` of the state: what the tapper saw, carried forward by this screen's own moves alone.
let turnSeen = null;

function turn() {
  const { game, table } = app.state;
  return game && [game.id, game.round, game.seat, game.over, table.question && table.question.text].join();
}

/** Call when a finger or a key goes down: a tap is meant for what the screen showed then. */
export function noteWhatIsShown() {
  if (!app.state) return;
  turnSeen = turn();
  if (!waiting) seen = app.state.table;
}

/**
 * For a tap's job. It asks until the scorekeeper answers, since only that knows whether the request acted:
 * it acts once on an id, and never after the deadline.
 */
export async function send(path, body = {}) {
  sent += 1;
  const whole = { ...body, request: `${SCREEN}-${sent}` };
  const patienceMs = TRY_MS + JSON.stringify(body).length / BYTES_A_MS;
  const headers = { "X-Deadline": deadlineIn(TRIES_IN_TIME * patienceMs) };
  for (;;) {
    try {
      const reply = await post(path, whole, { headers, patienceMs });
      if (reply.serial) accept(reply);
      return reply;
    } catch (error) {
      if (error.status !== 0) throw error;
      await pause(RETRY_MS);
    }
  }
}

export function noteLostTap(why) {
  lostAt = performance.now();
  tell(why, true);
}

/** Someone who taps on without looking has not seen that a tap was lost. They must pause first. */
export function requireAPause() {
  if (performance.now() - lostAt > PAUSE_MS) return;
  lostAt = performance.now();
  throw new Refusal("Some taps did not count. Check the dice on the screen, then go on.");
}

async function run(job, field) {
  const timer = setTimeout(() => {
    stalls += 1;
    ignored = waiting > 1;
    change(app, { sending: "slow" });
  }, SLOW_MS);
  try {
    await job();
    if (ignored) noteLostTap("The Wi-Fi was slow, so only your first tap counted.");
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(error.message, true, error.field || (error.status && error.status !== 410 && field));
    return false;
  } finally {
    clearTimeout(timer);
    ignored = false;
  }
}

/** Runs `job` after the taps before it, and shows why if it is refused, at `field` if one is named. */
export function tap(job, { field } = {}) {
  if (app.sending === "slow") {
    ignored = true;
    return;
  }
  if (app.link === "lost") {
    noteLostTap("This screen is out of touch, so that tap did nothing.");
    return;
  }
  const [made, stallsBefore] = [click, stalls];
  const mark = (taken) => made.control && made.control.toggleAttribute("data-taken", taken);
  Object.assign(made, { sent: true, time: Infinity });
  mark(true);
  waiting += 1;
  change(app, { sending: "taken" });
  tell(null);
  line = line
    .catch(() => null)
    .then(() => stalls === stallsBefore && run(job, field))
    .finally(() => {
      waiting -= 1;
      made.time = performance.now();
      mark(false);
      change(app, { sending: waiting ? "taken" : null });
    });
}

/** A tap that makes one request, and then calls `next` with the reply. */
export function tapToSend(path, body, next = () => null) {
  tap(() => send(path, body).then(next));
}

/** For the job of a `gameTap`. */
export async function sendMove(path, body) {
  try {
    seen = (await send(path, { ...body, view: seen.view, highlight: seen.highlight })).table;
  } catch (error) {
    if (error.status === 409) await connect(); // The stream may have died unnoticed.
    throw error;
  }
}

/** A tap on the game as it was shown. Only one for `anyTurn` goes on after an earlier tap has ended the turn. */
export function gameTap(job, { anyTurn = false } = {}) {
  const meantFor = turnSeen;
  click.move = true;
  tap(() => {
    if (seen.view !== app.state.table.view || !(anyTurn || meantFor === turn()))
      throw new Refusal("The game had just moved on, so that did nothing. Look again first.");
    return job();
  });
}

export function tapMove(path, body, options) {
  gameTap(() => sendMove(path, body), options);
}
