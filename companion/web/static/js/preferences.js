// What this screen remembers for itself. Everything about the games is kept by the table.

const KEY = "dice-companion";

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null; // Storage is blocked: the defaults do.
  }
}

export const preferences = { voice: true, theme: "auto", ...stored() };

export function prefer(name, value) {
  preferences[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Storage is blocked: the choice lasts until the page is closed.
  }
}
