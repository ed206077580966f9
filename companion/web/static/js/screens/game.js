// One stored game: its race, the coach's review, its turns and its exports.

import { described, go } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, heading, link, problem } from "../parts.js";
import { PAGE, turnList } from "../play/turns.js";
import { race } from "../records/race.js";
import { when } from "../records/record.js";
import { reviewCard } from "../records/review.js";
import { houseRuleTags } from "../rules.js";
import { confirmFirst } from "../sheet.js";
import { tapToSend } from "../taps.js";
import { resume } from "./history.js";

export const tab = "history";

const EXPORTS = { ".dice": "transcript", CSV: "export.csv", JSON: "export.json" };

let shown = null;

export function enter(id) {
  shown = { id: Number(id), shown: PAGE, reviewed: false };
}

function remove(record) {
  confirmFirst(
    "Delete this game?",
    `This game of ${record.title} will leave the players’ figures. It waits in History’s bin for 30 days.`,
    "Delete it",
    () => {
      go("history");
      tapToSend(`games/${record.id}/delete`);
    },
  );
}

export function view() {
  const { data: record, error } = fetched(`games/${shown.id}`);
  const back = link("History", "#/history", { icon: "back" });
  if (!record) return h("div.page", heading("A game", back), problem(error));
  const review = fetched(`games/${shown.id}/review`, { everyMs: shown.reviewed ? null : 1000 }).data;
  shown.reviewed = Boolean(review && review.ready); // It may have to wait for the coach's odds.
  return h(
    "div.page",
    heading(
      record.title,
      back,
      !record.over &&
        button(record.current ? "Carry on" : "Resume", () => resume(record), { look: "primary" }),
    ),
    h(
      "p.lead",
      h("b", record.outcome || `Unfinished, with ${record.turn} to play.`),
      h("span.soft", ` ${when(record.started)}`),
    ),
    record.moves_waiting > 0 && h("p", "A correction is not finished. Its later turns come back once it is."),
    houseRuleTags(described(record.game), record.house_rules),
    record.turns.length > 0 && h("section.card.stack", h("h2", "The race"), race(record)),
    review && reviewCard(record, review),
    h(
      "div.row",
      Object.entries(EXPORTS).map(([label, path]) =>
        link(`Export ${label}`, `/api/games/${record.id}/${path}`, { icon: "download", download: "" }),
      ),
      button("Delete", () => remove(record), { icon: "trash" }),
    ),
    h("section.card.stack", h("h2", "Turns"), turnList(record, shown)),
  );
}
