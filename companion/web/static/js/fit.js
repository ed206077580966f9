// The Play screen does not scroll: after each drawing, what is on it is sized to its room.

const SMALLEST_PX = 12;
const STEP = 0.93;
const TIGHT = 72; // In a cell narrower than this, the label is set smaller.
const FINGER = 45;

const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Sets --die to the largest cell at which all the box's dice fit, with a label under each. */
function fitDice(box) {
  const dice = box.children.length;
  const label = box.querySelector(".under");
  const under = label ? label.offsetHeight : 0;
  const room = box.parentElement;
  let [best, across] = [0, dice];
  for (let rows = 1; rows <= dice; rows++) {
    const columns = Math.ceil(dice / rows);
    const size = Math.min(room.clientWidth / columns, room.clientHeight / rows - under);
    const worthARow = best < FINGER ? 1 : 1.35;
    if (size > best * worthARow) [best, across] = [size, columns];
  }
  box.style.setProperty("--die", `${Math.floor(best) - 1}px`);
  box.style.setProperty("--across", across);
  box.classList.toggle("tight", best < TIGHT);
}

/** A box that still spills at the smallest size scrolls, if its style lets it. */
function shrink(box) {
  const [left, top] = [box.scrollLeft, box.scrollTop];
  box.style.fontSize = "";
  for (let size = parseFloat(getComputedStyle(box).fontSize); size > SMALLEST_PX && spills(box); ) {
    size = Math.max(SMALLEST_PX, size * STEP);
    box.style.fontSize = `${size}px`;
  }
  box.scrollTo(left, top);
}

function markIfClipped(words) {
  words.removeAttribute("data-clipped");
  words.toggleAttribute("data-clipped", spills(words));
}

export function fit() {
  document.querySelectorAll(".clipped").forEach(markIfClipped);
  document.querySelectorAll(".snug").forEach(shrink);
  document.querySelectorAll(".thrown").forEach(fitDice);
}
