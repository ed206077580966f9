// Requests to the scorekeeper. Screens read through fetched.js, and change things through taps.js.

import { app, change } from "./app.js";

const PATIENCE_MS = 10000;

/** The scorekeeper said no, or (status 0) could not be reached. The message is a sentence to show. */
export class Refusal extends Error {
  constructor(message, status = 0, { field, why } = {}) {
    super(message);
    Object.assign(this, { status, field, why });
  }
}

const clock = { run: null, ahead: 0 }; // The scorekeeper's, in ms ahead of this screen's.

/** The scorekeeper read its clock at some time between the request and the reply. */
function setClock(header, askedAt) {
  const [run, seconds] = header.split(" ");
  const [least, most] = [1000 * seconds - performance.now(), 1000 * seconds - askedAt];
  Object.assign(clock, {
    run,
    ahead: Math.min(most, Math.max(least, run === clock.run ? clock.ahead : least)),
  });
}

/** A moment `ms` from now, on the scorekeeper's clock. */
export function deadlineIn(ms) {
  return `${clock.run} ${(performance.now() + clock.ahead + ms) / 1000}`;
}

async function request(path, options, patienceMs = PATIENCE_MS) {
  const [controller, askedAt] = [new AbortController(), performance.now()];
  const timer = setTimeout(() => controller.abort(), patienceMs);
  let response, body;
  try {
    response = await fetch(`/api/${path}`, { ...options, signal: controller.signal });
    body = await response.json();
    setClock(response.headers.get("X-Clock"), askedAt);
  } catch {
    throw new Refusal("The scorekeeper did not answer. Check the Wi-Fi, and that it is switched on.");
  } finally {
    clearTimeout(timer);
  }
  const role = response.headers.get("X-Role");
  if (role && role !== app.role) change(app, { role });
  if (response.status === 401) change(app, { link: "locked", state: null });
  if (!response.ok) throw new Refusal(body.error, response.status, body);
  return body;
}

export function get(path, patienceMs) {
  return request(path, { cache: "no-store" }, patienceMs);
}

export function post(path, body = {}, { headers, patienceMs } = {}) {
  const options = { method: "POST", headers: { "Content-Type": "application/json", ...headers } };
  return request(path, { ...options, body: JSON.stringify(body) }, patienceMs);
}

export function postJpeg(path, body, patienceMs) {
  return request(path, { method: "POST", headers: { "Content-Type": "image/jpeg" }, body }, patienceMs);
}

export function postFile(path, body, patienceMs) {
  const headers = { "Content-Type": "application/octet-stream" };
  return request(path, { method: "POST", headers, body }, patienceMs);
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
