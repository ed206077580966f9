// What this screen remembers for itself. Everything about the games is kept by the scorekeeper.

const KEY = "dice-companion";

/** `storage` is "localStorage", or "sessionStorage" for what lasts only as long as the tab. */
export function recall(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY));
  } catch {
    return null; // Storage is blocked: the defaults do.
  }
}

export function remember(storage, value) {
  try {
    window[storage].setItem(KEY, JSON.stringify(value));
  } catch {
    // Storage is blocked: the choice lasts until the page is closed.
  }
}

export const preferences = {
  voice: true,
  theme: "auto",
  toldOfNoCamera: false,
  cameraId: null, // Set for as long as this device is to be the camera.
  ...recall("localStorage"),
};

export function prefer(name, value) {
  remember("localStorage", Object.assign(preferences, { [name]: value }));
}
