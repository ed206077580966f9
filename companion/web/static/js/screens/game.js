// One stored game: its race, the coach's review, its turns, their corrections and its exports.

import { go, may, tell } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { button, heading, link, problem } from "../parts.js";
import { PAGE, putScoreRight, showTurnsOf, turnList } from "../play/turns.js";
import { race } from "../records/race.js";
import { results, when } from "../records/record.js";
import { reviewCard } from "../records/review.js";
import { shareGame } from "../records/share.js";
import { houseRuleTags, showRules } from "../rules.js";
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

function corrections(record) {
  const undo = () =>
    tapToSend(`games/${record.id}/undo-correction`, {}, () => tell("The correction is taken back."));
  return h(
    "div.row",
    record.moves.length > 0 && button("Correct a move", () => showTurnsOf(record.id), { icon: "pencil" }),
    record.score_unit === "points" &&
      button("Put a score right", () => putScoreRight(record), { icon: "sliders" }),
    record.can_undo_correction && button("Undo the correction", undo, { icon: "undo" }),
  );
}

export function view() {
  const { data: record, error } = fetched(`games/${shown.id}`);
  const rules = fetched(`games/${shown.id}/rules`).data;
  const back = link("History", "#/history", { icon: "back" });
  if (!record) return h("div.page", heading("A game", back), problem(error));
  const review = fetched(`games/${shown.id}/review`, { everyMs: shown.reviewed ? null : 1000 }).data;
  shown.reviewed = Boolean(review && review.ready); // It may have to wait for the coach's odds.
  return h(
    "div.page",
    heading(
      record.title,
      back,
      button("Rules", () => showRules(record, record.house_rules), { icon: "book" }),
      record.over && button("Share", () => shareGame(record.id), { icon: "share" }),
      !record.over &&
        may("player") &&
        button(record.current ? "Carry on" : "Resume", () => resume(record), { look: "primary" }),
    ),
    h(
      "p.lead",
      h("b", record.outcome || `Unfinished, with ${record.turn} to play.`),
      h("span.soft", ` ${when(record.started)}`),
    ),
    h("div.row", results(record)),
    record.moves_waiting !== null &&
      h("p.remark", "A correction needs a move that was never made. Play it, and the later turns come back."),
    rules && houseRuleTags(rules, record.house_rules),
    may(record.current ? "player" : "owner") && corrections(record),
    record.turns.some(({ scores }) => scores.some(Boolean)) &&
      h(
        "section.card.stack",
        h("h2", "The race ", record.lowest_wins && h("span.tag", "lowest wins")),
        race(record),
      ),
    review && reviewCard(record, review),
    h(
      "div.row",
      Object.entries(EXPORTS).map(([label, path]) =>
        link(`Export ${label}`, `/api/games/${record.id}/${path}`, { icon: "download", download: "" }),
      ),
      may("owner") && button("Delete", () => remove(record), { icon: "trash" }),
    ),
    h("section.card.stack", h("h2", "Turns"), turnList(record, shown)),
  );
}
