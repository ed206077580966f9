// Each thing that happens is said once: by the voice, and in a log for a screen reader.

import { onState } from "./connection.js";
import { h } from "./dom.js";
import { speak } from "./voice.js";

const KEPT = 5;
const SHOWN_AS_ALERTS = ["refused", "notice"];

let lines = [];
let count = 0;

const words = (events) => events.map((event) => event.text).join(" ");

onState((events) => {
  if (events.length) speak(words(events));
  const text = words(events.filter((event) => !SHOWN_AS_ALERTS.includes(event.kind)));
  count += 1;
  if (text) lines = [...lines, { key: count, text }].slice(-KEPT);
});

export function newsLog() {
  return h(
    "aside.unseen",
    { "aria-label": "What happens" },
    h(
      "div",
      { role: "log", "aria-relevant": "additions" },
      lines.map(({ key, text }) => h("p", { key }, text)),
    ),
  );
}
