// Choosing a span of days.

import { h } from "../dom.js";

const LABELS = { from: "From", to: "To" };

/** The query for those of `values` that are not empty. */
export function queryOf(values) {
  return String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
}

/** `span` has `from` and `to`, either of which may be empty. `onchange` gets the one that changed. */
export function dayFields(span, onchange) {
  return Object.entries(LABELS).map(([end, label]) =>
    h(
      "label.day",
      label,
      h("input", {
        type: "date",
        max: "9999-12-31",
        placeholder: "2026-12-18", // For a browser with no calendar.
        mounted: (input) => (input.value = span[end]), // Setting it later would wipe a half-typed date.
        onchange: (event) => onchange({ [end]: event.target.value }),
      }),
    ),
  );
}
