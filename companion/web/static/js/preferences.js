// What this screen remembers for itself. Everything about the games is kept by the scorekeeper.

const KEY = "dice-companion";

/** `storage` is "localStorage", or "sessionStorage" for what lasts only as long as the tab. */
export function recall(storage, key = KEY) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null; // Storage is blocked: the defaults do.
  }
}

export function remember(storage, value, key = KEY) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // Storage is blocked: the choice lasts until the page is closed.
  }
}

export const preferences = {
  voice: true,
  theme: "auto",
  toldOfNoCamera: false,
  withoutDice: false, // With no camera: scores are entered in place of dice.
  cameraId: null, // Set for as long as this device is to be the camera.
  ...recall("localStorage"),
};

export function prefer(name, value) {
  remember("localStorage", Object.assign(preferences, { [name]: value }));
}
