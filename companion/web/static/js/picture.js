import { app } from "./app.js";
import { drawOn } from "./canvas.js";
import { h } from "./dom.js";
import { phone, video } from "./phone/camera.js";

const PREVIEW_SIDE = 640;

/** The device that is the camera shows its own picture, which costs the Wi-Fi nothing. */
function ownPicture(pauseMs) {
  const show = (canvas) => {
    if (!canvas.isConnected) return;
    if (canvas.offsetParent && video.videoWidth) drawOn(canvas, video, PREVIEW_SIDE);
    setTimeout(show, pauseMs / 2, canvas);
  };
  return h("canvas.picture", { role: "img", "aria-label": "What the camera sees", mounted: show });
}

/** The camera's picture. Each is asked for only once the last has come, so a slow network builds no queue. */
export function livePicture(pauseMs) {
  if (phone.on) return ownPicture(pauseMs);
  const poll = (image) => {
    if (!image.isConnected) return;
    if (document.hidden || !image.offsetParent || app.link !== "live") setTimeout(poll, pauseMs, image);
    else image.src = `/api/camera/picture.jpg?at=${Date.now()}`;
  };
  const again = (event) => setTimeout(poll, pauseMs, event.target);
  return h("img.picture", { alt: "What the camera sees", mounted: poll, onload: again, onerror: again });
}

/** The still on which a throw was read, closed in on its dice, with a ring round each doubtful place. */
export function markedPicture({ id, dice, marks, photo }) {
  const [width, height] = photo || [app.state.camera.width, app.state.camera.height];
  const spots = [...dice, ...marks].filter((spot) => spot.size);
  const span = (axis, limit) => {
    const from = Math.max(0, Math.min(limit, ...spots.map((spot) => spot[axis] - 2 * spot.size)));
    const to = Math.min(limit, Math.max(0, ...spots.map((spot) => spot[axis] + 2 * spot.size)));
    return from < to ? [from, to - from] : [0, limit];
  };
  const [[left, wide], [top, high]] = [span("x", width), span("y", height)];
  return h(
    "svg.marked",
    {
      viewBox: [left, top, wide, high].join(" "),
      role: "img",
      "aria-label": "The throw, with any doubtful die ringed",
    },
    h("image", {
      href: `/api/camera/throws/${id}.jpg?at=${app.state.boot}`,
      width,
      height,
      preserveAspectRatio: "none",
    }),
    marks.map(({ x, y, size }) =>
      ["rim", "ring"].map((part) => h(`circle.${part}`, { cx: x, cy: y, r: 1.15 * size })),
    ),
  );
}
