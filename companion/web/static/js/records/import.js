// Importing games: each file is shown as it would be stored, and nothing is stored before a yes.

import { post, Refusal } from "../api.js";
import { change, tell } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, count, number, problem, toggle } from "../parts.js";
import { closeSheet, openSheet } from "../sheet.js";
import { send, tap } from "../taps.js";
import { when } from "./record.js";

const LARGEST_FILE = 8 * 1024 * 1024;
const MOST_FILES = 200;

function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) throw new Refusal("A game’s file can have 8 MB at most.");
    const reader = new FileReader();
    reader.onerror = () => reject(new Refusal("It could not be read."));
    reader.onload = () => resolve(reader.result);
    reader.readAsText(file);
  });
}

/** Runs a request for one file, and shows a refusal beside that file. */
function attempt(item, request) {
  return request().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    change(item, { error: error.message });
  });
}

function preview(item) {
  return attempt(item, async () => {
    item.transcript = item.transcript || (await textOf(item.file));
    const { transcript, renames } = item;
    change(item, { game: await post("imports/preview", { transcript, renames }), error: null });
  });
}

const wanted = (item) => item.game && !item.error && !item.stored && (!item.game.same_as || item.again);

function playerLine(item, player, seat) {
  const { written, name, known, computer, close, remark } = player;
  const rename = (other) => {
    item.renames = { ...item.renames, [written]: other };
    preview(item);
  };
  return h(
    "li.row",
    h("span.soft", `${seat + 1}.`),
    h("b", h("bdi", name)),
    h("span", number(item.game.scores[seat])),
    h(
      "span.tag",
      { class: { gold: !known && !computer } },
      computer ? `${computer} computer` : known ? "known" : "new player",
    ),
    name !== written && h("span.soft", "Written as ", h("bdi", written)),
    close.map((other) => button(["Did you mean ", h("bdi", other), "?"], () => rename(other))),
    item.renames[written] === name && name !== written && button("No, a new player", () => rename(written)),
    remark && h("p.remark", icon("warning"), " ", h("b", remark)),
  );
}

function fileCard(item) {
  const { game } = item;
  return h(
    "li.card.stack",
    h("h3", h("bdi", item.file.name)),
    game && [
      h("p", h("b", game.title), `, ${game.started ? when(game.started) : "with no date"}. ${game.result}`),
      h("p", h("b", count(game.players.length, "player"))),
      h(
        "ol.stack",
        game.players.map((player, seat) => playerLine(item, player, seat)),
      ),
      game.same_as &&
        !item.stored &&
        h(
          "div.field",
          h("p.field-words", "This game is in History already. Import it again?"),
          toggle(`Import ${item.file.name} again`, item.again, (again) => change(item, { again })),
        ),
    ],
    item.stored && h("p", "Imported."),
    problem(item.error),
  );
}

async function storeAll(batch) {
  change(batch, { busy: true });
  const chosen = batch.items.filter(wanted);
  for (const item of chosen) {
    const { transcript, renames, again } = item;
    await attempt(item, () =>
      send("imports", { transcript, renames, again }).then(() => (item.stored = true)),
    );
  }
  change(batch, { busy: false });
  if (!chosen.every((item) => item.stored)) return;
  closeSheet();
  tell(`Imported ${count(chosen.length, "game")}.`);
}

export async function importFiles(files) {
  if (files.length > MOST_FILES) return tell(`Import at most ${MOST_FILES} files at a time.`, true);
  const batch = { items: files.map((file) => ({ file, renames: {}, again: false })), busy: true };
  openSheet("Import", () => {
    const games = batch.items.filter(wanted).length;
    return [
      h("ul.stack", batch.items.map(fileCard)),
      h(
        "div.row",
        button(`Import ${count(games, "game")}`, () => tap(() => storeAll(batch)), {
          look: "primary",
          disabled: batch.busy || !games,
        }),
        button("Cancel", closeSheet),
      ),
    ];
  });
  for (const item of batch.items) await preview(item);
  change(batch, { busy: false });
}
