// Past and unfinished games.

import { complain, get, load, post, Refusal } from "../api.js";
import { change, go, tell } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, count, heading, link, named, number, pick } from "../parts.js";
import { playersOf, when } from "../records/record.js";
import { emptyState } from "../shell.js";
import { tapOnce } from "../taps.js";

export const tab = "history";

const LARGEST_FILE = 1e6;
const FILTERS = [
  { value: false, label: "All" },
  { value: true, label: "Unfinished" },
];

const history = { page: null, unfinished: false };
const query = () => `games?limit=30${history.unfinished ? "&unfinished=1" : ""}`;

export function refresh() {
  load(history, "page", query());
}

export function enter() {
  Object.assign(history, { page: null, unfinished: false });
  refresh();
}

export function resume(record) {
  if (record.current) go("play");
  else tapOnce(`games/${record.id}/resume`, { version: undefined }).then((done) => done && go("play"));
}

function older() {
  const { page } = history;
  get(`${query()}&before=${page.next}`).then(
    (more) =>
      history.page === page && change(history, { page: { ...more, games: page.games.concat(more.games) } }),
    complain,
  );
}

function importFile(event) {
  const [file] = event.target.files;
  if (!file) return;
  const fail = (error) => complain(new Refusal(`${file.name} was not imported. ${error.message}`));
  const reader = new FileReader();
  reader.onerror = () => fail(reader.error);
  reader.onload = () =>
    post("imports", { transcript: reader.result }).then(({ id }) => {
      go(`game/${id}`);
      window.addEventListener("hashchange", () => tell(`Imported ${file.name}.`), { once: true });
    }, fail);
  if (file.size > LARGEST_FILE) fail(new Refusal("A .dice file can have 1 MB at most."));
  else reader.readAsText(file);
  event.target.value = "";
}

function row(record) {
  const result = (player) => {
    const won = record.winners.includes(player.name);
    return h(
      "span.result",
      { class: { won } },
      named(player),
      h("b", number(record.scores[player.seat])),
      won && [icon("crown"), h("span.unseen", "won")],
    );
  };
  return h(
    "li.card.past-game",
    { key: record.id },
    h(
      "a",
      { href: `#/game/${record.id}` },
      h("div", h("h2", record.title), h("p.soft", when(record.started))),
      h("div.row", playersOf(record).map(result)),
      record.over && icon("next"),
    ),
    !record.over && button(record.current ? "Carry on" : "Resume", () => resume(record), { look: "primary" }),
  );
}

export function view() {
  const { page } = history;
  const filter = (unfinished) => {
    change(history, { unfinished });
    refresh();
  };
  return h(
    "div.page",
    heading(
      "History",
      pick("Which games", FILTERS, history.unfinished, filter),
      h(
        "label.button.file",
        icon("upload"),
        "Import",
        h("input.unseen", { type: "file", "aria-label": "Import a .dice file", onchange: importFile }),
      ),
      link("All as CSV", "/api/history.csv", { icon: "download", download: "" }),
    ),
    page &&
      !page.games.length &&
      emptyState(
        [2, 6, 3],
        history.unfinished ? "Every game is finished" : "No games yet",
        "Each game you play is kept here.",
        link("New game", "#/start", { look: "primary" }),
      ),
    page &&
      page.games.length > 0 && [
        h("ul.stack", page.games.map(row)),
        h(
          "div.row",
          page.next !== null && button("Older games", older),
          h("p.soft", `${count(page.total, "game")} in all`),
        ),
      ],
  );
}
