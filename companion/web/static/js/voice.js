import { prefer, preferences } from "./preferences.js";

const speech = window.speechSynthesis;
let unlocked = false;

export const canSpeak = Boolean(speech);

function say(text) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = "en";
  speech.speak(utterance);
}

/** Call from a tap: iOS stays silent until it has been asked to speak inside one. */
export function unlockVoice() {
  if (canSpeak && !unlocked) say("");
  unlocked = true;
}

export function speak(text) {
  if (!canSpeak || !unlocked || !preferences.voice) return;
  if (speech.pending) speech.cancel(); // Two moves behind the dice: catch up.
  say(text);
}

export function setVoice(on) {
  prefer("voice", on);
  if (on) speak("Voice on.");
  else speech.cancel();
}
