// What the camera sees, advice on setting it up, and the area of play.

import { app, change, may } from "../app.js";
import { choiceCard, phoneButton, showChoice } from "../devices/cameras.js";
import { misreadsCard } from "../devices/misreads.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, heading, link, tick } from "../parts.js";
import { phone } from "../phone/camera.js";
import { phoneCard } from "../phone/card.js";
import { livePicture } from "../picture.js";
import { emptyState } from "../shell.js";
import { tapToSend } from "../taps.js";

export const tab = "camera";

const TOPICS = { aim: "Aim", focus: "Focus", light: "Light", size: "Size of the dice", area: "Area of play" };
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FIRST_AREA = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]]; // prettier-ignore

const shown = { corners: null, dragged: null };

export function enter() {
  shown.corners = null;
}

function moveCorner(at, point) {
  shown.corners[at] = point.map((share) => Math.max(0, Math.min(1, Number(share.toFixed(3)))));
  change(shown, { corners: shown.corners });
}

function drag(event) {
  if (shown.dragged === null) return;
  const frame = event.currentTarget.getBoundingClientRect();
  moveCorner(shown.dragged, [
    (event.clientX - frame.left) / frame.width,
    (event.clientY - frame.top) / frame.height,
  ]);
}

function corner([x, y], at) {
  const nudge = (event) => {
    const by = NUDGES[event.key];
    if (!by) return;
    event.preventDefault();
    moveCorner(at, [x + by[0] / 50, y + by[1] / 50]);
  };
  return h("button.corner", {
    type: "button",
    "aria-label": `Corner ${at + 1}. Drag it, or use the arrow keys`,
    style: { left: `${100 * x}%`, top: `${100 * y}%` },
    onpointerdown: (event) => {
      shown.dragged = at;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onkeydown: nudge,
  });
}

/** What the scorekeeper draws on its own pictures: the area of play, and each die with its face. */
function marks({ width, height, area }) {
  const { data } = fetched("camera/dice", { everyMs: 400 });
  const ring = ({ face, x, y, size, sure }) =>
    h(
      "g",
      { class: { doubted: !sure } },
      h("circle", { cx: x, cy: y, r: 0.85 * size }),
      h("text", { x, y: y - size, "font-size": Math.max(width, height) / 14 }, sure ? face : `${face}?`),
    );
  return h(
    "svg.marks",
    { viewBox: `0 0 ${width || 1} ${height || 1}`, preserveAspectRatio: "none", "aria-hidden": true },
    area && h("path.outline", { d: `M${area.map(([x, y]) => [x * width, y * height]).join("L")}Z` }),
    data && data.dice.map(ring),
  );
}

function picture() {
  const { corners } = shown;
  const outline = corners && `M${corners.join("L")}Z`;
  const drop = () => (shown.dragged = null);
  const { width, height } = app.state.camera;
  const style = height ? { "max-width": `${(65 * width) / height}vh` } : {}; // An upright phone's picture is tall.
  return h(
    "div.viewfinder",
    { style, onpointermove: drag, onpointerup: drop, onpointercancel: drop },
    livePicture(120),
    phone.on && marks(app.state.camera),
    corners && [
      h(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
        h("path.outside", { d: `M0 0H1V1H0Z${outline}` }),
        h("path.outline", { d: outline }),
      ),
      corners.map(corner),
    ],
  );
}

function areaCard({ area }) {
  const save = (corners) =>
    tapToSend("camera/area", { area: corners }, () => change(shown, { corners: null }));
  return h(
    "section.card.stack",
    h("h2", "Area of play"),
    h(
      "p.soft",
      shown.corners
        ? "Drag the four corners to the edges of the tray."
        : area
          ? "Only dice inside the outline are read."
          : "Dice are read in the whole picture. Draw an area if it shows more than the tray.",
    ),
    h(
      "div.row",
      shown.corners
        ? [
            button("Save the area", () => save(shown.corners), { look: "primary" }),
            button("Cancel", () => change(shown, { corners: null })),
          ]
        : [
            button(
              area ? "Change it" : "Draw an area",
              () => change(shown, { corners: [...(area || FIRST_AREA)] }),
              { icon: "pencil" },
            ),
            area && button("Use the whole picture", () => save(null)),
          ],
    ),
  );
}

function checks() {
  if (!app.state.camera.picture) return null;
  const { data } = fetched("camera/advice", { everyMs: 1000 });
  const line = ({ topic, ok, text }) =>
    h("li.check", tick(ok), h("div", h("b", TOPICS[topic]), h("p.soft", text)));
  return (
    data &&
    h(
      "section.card.stack",
      h("h2.check", tick(data.summary.ok), h("span", data.summary.text)),
      h("ul.stack.checks", data.advice.map(line)),
    )
  );
}

function noPicture({ camera, table }) {
  if (table.secret)
    return emptyState([0, 0, 0], "No peeking", "The picture is hidden while the dice are secret.");
  if (["none", "waiting"].includes(camera.state)) return null; // The choice says it all.
  return emptyState([0, 0], "No picture just now", camera.message);
}

function tools({ name }) {
  return h(
    "div.row",
    name === "pi" && button("Focus again", () => tapToSend("camera/refocus"), { icon: "redo" }),
    !["demo", "phone"].includes(name) && phoneButton(),
    name !== "demo" && may("owner") && button("Change camera", showChoice, { icon: "camera" }),
  );
}

export function view() {
  const { camera, table } = app.state;
  const seeing = !table.secret && (phone.on ? phone.seeing : camera.picture);
  const choosing = !phone.on && !table.secret && (!seeing || camera.name === "demo");
  return h(
    "div.page",
    heading("Camera", link("Are the dice fair?", "#/fairness", { icon: "chart" })),
    seeing
      ? h(
          "div.camera",
          h("div.stack", choosing && choiceCard(), picture(), phoneCard(), tools(camera)),
          h("div.stack", checks(), areaCard(camera), misreadsCard()),
        )
      : [
          phoneCard(),
          (!phone.on || table.secret) && noPicture(app.state),
          choosing && choiceCard(),
          misreadsCard(),
        ],
  );
}
