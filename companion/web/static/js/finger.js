// What is being tapped, and whether it is the second half of a double tap.

const DOUBLE_MS = 400; // From when the first half had its effect.
const AFTER_A_MOVE_MS = 900; // Nobody means to make two moves on one spot so quickly.
const DOUBLE_PX = 24;

/** The latest click: its `control`, whether it is a `double`, and `sent` or `move` once it has become a tap. */
export let click = {};

export function forgetClick() {
  click = {};
}

/**
 * A double tap counts twice only on a control that has stayed as it was and sent nothing, or that is marked
 * `data-repeats`. So it never sends twice, nor works whatever its first half brought under the finger.
 */
export function takeClick(event) {
  const control = event.target.matches(".backdrop")
    ? event.target
    : event.target.closest("a, button, .tappable");
  const { clientX: x, clientY: y, detail: byFinger } = event;
  const first = click;
  const same = control === first.control;
  const near = same || (byFinger && Math.hypot(x - first.x, y - first.y) < DOUBLE_PX);
  const within = first.move && !first.repeats ? AFTER_A_MOVE_MS : DOUBLE_MS;
  const double = Boolean(first.control && near) && performance.now() - first.time < within;
  const repeats = control && "repeats" in control.dataset;
  if (double && !(first.repeats && repeats) && !(same && !first.sent && control.textContent === first.text)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const time = performance.now();
  click = { control, repeats, double: double && same, x, y, time, text: control && control.textContent };
}
