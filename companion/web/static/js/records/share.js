// Sharing a result. Over plain http a browser has no sharing and no clipboard, but it can still save and copy.

import { tell } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, link, problem } from "../parts.js";
import { openSheet } from "../sheet.js";
import { poster } from "./poster.js";
import { asText, gameResult, standingsResult } from "./result.js";

const { share, canShare } = navigator; // Both are often missing.

let made = { key: null };

/** The file is made before its button is shown, as Safari shares only what is ready at the tap. */
function prepared(result) {
  const key = JSON.stringify(result);
  if (key === made.key) return made;
  if (made.address) URL.revokeObjectURL(made.address);
  const picture = poster(result).toDataURL("image/png");
  const bytes = Uint8Array.from(atob(picture.split(",")[1]), (letter) => letter.charCodeAt(0));
  const file = new File([bytes], result.file, { type: "image/png" });
  made = { key, picture, file, address: URL.createObjectURL(file), text: asText(result) };
  return made;
}

function shareButton(label, what) {
  const failed = (error) =>
    error.name !== "AbortError" && tell("This device would not share it. Save or copy it instead.", true);
  return button(label, () => share.call(navigator, what).catch(failed), { look: "primary", icon: "share" });
}

function copyText() {
  const [box, before] = [document.querySelector(".share textarea"), document.activeElement];
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  if (!document.execCommand("copy"))
    return tell("This browser would not copy it. The text is selected.", true);
  before.focus({ preventScroll: true });
  return tell("Copied. Paste it into your chat.");
}

function offer(result) {
  const { picture, file, address, text } = prepared(result);
  const sharesFiles = canShare && canShare.call(navigator, { files: [file] });
  return h(
    "div.share.stack",
    h(
      "div.row",
      sharesFiles && shareButton("Share picture", { files: [file] }),
      share && shareButton("Share text", { text }),
      link("Save picture", address, { icon: "download", download: file.name }),
      button("Copy text", copyText, { icon: "list" }),
    ),
    !sharesFiles &&
      h("p.soft", "On a phone, press and hold the picture to share it or keep it with your photos."),
    h("img", { src: picture, alt: `${result.headline}. ${result.about}` }),
    h("textarea", {
      readonly: "",
      tabindex: 0,
      rows: result.rows.length + 4,
      "aria-label": "As text",
      value: text,
    }),
  );
}

export function shareGame(id) {
  openSheet("Share", () => {
    const { data, error } = fetched(`games/${id}`);
    return data ? offer(gameResult(data)) : problem(error);
  });
}

export function shareStandings(standings, title) {
  openSheet("Share", () => offer(standingsResult(standings, title)));
}
