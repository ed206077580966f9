// The Play screen never scrolls on a tablet: after each drawing, what is on it is sized to its room.

const SMALLEST = 0.55;
const TIGHT = 72; // In a cell narrower than this, the label is set smaller.
const FINGER = 45;
const STEP = 0.075;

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

function shrink(box) {
  const spills = () => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
  box.style.fontSize = "";
  for (let scale = 1 - STEP; scale > SMALLEST && spills(); scale -= STEP) box.style.fontSize = `${scale}rem`;
}

export function fit() {
  document.querySelectorAll(".snug").forEach(shrink);
  document.querySelectorAll(".thrown").forEach(fitDice);
}
