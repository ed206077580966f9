import { h } from "./dom.js";

// Strokes on a 24 by 24 grid.
export const PATHS = {
  add: "M12 5v14M5 12h14",
  back: "M15 5l-7 7 7 7",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  bulb: "M9.5 20.5h5M9 17v-2a6 6 0 1 1 6 0v2z",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 .01 0",
  chart: "M5 20v-8M12 20V4M19 20V9",
  check: "M5 13l4.5 4.5L19 7",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3.5 2",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  die: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5h.01M12 12h.01M15.5 15.5h.01",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  erase: "M9 5h12v14H9l-6-7zM12.5 9.5l5 5M17.5 9.5l-5 5",
  hand: "M8 13V6M12 11V3.5M16 11V5M19.5 9v6a6 6 0 0 1-6 6h-1C9 21 7 18.5 4 13.5",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  minus: "M5 12h14",
  muted: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16.5 9.5l5 5M21.5 9.5l-5 5",
  next: "M9 5l7 7-7 7",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  people: "M9 4.5a3.5 3.5 0 1 0 .01 0M2.5 20c0-7 13-7 13 0M16 5a3.3 3.3 0 0 1 0 6.3M18.5 15c2 .8 3 2.5 3 5",
  question: "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M12 19.5h.01",
  redo: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  robot: "M5 8h14v11H5zM12 8V4M9.5 12.5v1M14.5 12.5v1M2 12v3M22 12v3",
  screen: "M3 5h18v12H3zM8 20.5h8",
  share: "M12 14V3.5M8 7l4-4 4 4M7.5 11H5v9.5h14V11h-2.5",
  sliders: "M4 7h9M17 7h3M15 4.5v5M4 17h3M11 17h9M9 14.5v5",
  tablet: "M5 3h14v18H5zM12 17.5h.01",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  undo: "M8 4L3.5 8.5 8 13M4 8.5h10.5a5.5 5.5 0 0 1 0 11H9",
  up: "M12 19V5M6 11l6-6 6 6",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  voice: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  warning: "M12 4l9.5 16h-19zM12 10v4M12 17h.01",
};

export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}
