// A household's own score card: a copy of any card, or one of its own to edit.

import { Refusal } from "../api.js";
import { change, go, tell } from "../app.js";
import { boxInWords, editBox, labelOf } from "../cards/box.js";
import { bodyOf, boxOf, draftOf, faultOf } from "../cards/draft.js";
import { previewed } from "../cards/preview.js";
import { addressOf, gameAt, keepCatalogueCurrent, optionsAt } from "../catalogue.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { icon } from "../icons.js";
import { refusalOf, textBox } from "../messages.js";
import { button, field, heading, problem } from "../parts.js";
import { recall, remember } from "../preferences.js";
import { control } from "../setup/control.js";
import { confirmFirst } from "../sheet.js";
import { send, tap, tapToSend } from "../taps.js";

export const tab = "start";

const UNSAVED = "dice-companion-card";
const KEPT = "Games that were played with it keep the card that they had.";

let page = null;

/** What was typed outlasts a reload, until it is saved or given up. */
export function enter(address = "") {
  const unsaved = recall("sessionStorage", UNSAVED);
  page = { address, draft: unsaved && unsaved.address === address ? unsaved.draft : null, left: false };
}

function leaveFor(hash) {
  page.left = true;
  remember("sessionStorage", null, UNSAVED);
  location.hash = hash;
}

function save(draft) {
  tap(async () => {
    try {
      leaveFor(addressOf("setup", await send("cards", bodyOf(draft))));
    } catch (error) {
      if (error.status === 404) draft.replaces = null; // It was deleted meanwhile, so the next try is a new card.
      if (!error.field) throw error;
      const fault = faultOf(draft, error);
      if (fault.box) editBox(draft, fault.box);
      throw new Refusal(fault.text, error.status, fault);
    }
  });
}

function remove({ replaces }) {
  confirmFirst("Delete this card?", `It will be gone from New game for good. ${KEPT}`, "Delete it", () =>
    tapToSend(`cards/${replaces}/delete`, {}, () => leaveFor("#/start")),
  );
}

function aboutCard({ card, fields }) {
  const set = (values) => {
    tell(null);
    change(card, values);
  };
  const text = (name, label, help) =>
    field(label, help, textBox(name, card, name, { "aria-label": label }), refusalOf(name));
  const optionField = (option) =>
    field(
      option.label,
      option.help,
      control(option, card[option.name], (value) => set({ [option.name]: value })),
      refusalOf(option.name),
    );
  const asked = fields.rules.filter(({ name }) => card.options.includes(name)).map(({ label }) => label);
  return h(
    "section.card.stack",
    h("h2", "The game"),
    text("title", "Title"),
    text("blurb", "Description", "A line for New game, if you like."),
    [...fields.sizes, ...fields.rules].map(optionField),
    asked.length > 0 &&
      field(
        "Asked at set-up",
        asked.join(", "),
        button("Stop asking", () => set({ options: [] })),
        refusalOf("options"),
      ),
  );
}

function boxesCard(draft, fault) {
  const add = () => {
    draft.added += 1;
    draft.boxes.push(boxOf(`new ${draft.added}`, "", { alike: [2] }));
    editBox(draft, draft.boxes[draft.boxes.length - 1]);
  };
  const line = (box) =>
    h(
      "li",
      { key: box.id },
      h(
        "button.box-line",
        { type: "button", onclick: () => editBox(draft, box) },
        h(
          "span",
          h("b", h("bdi", labelOf(box))),
          h("span.soft", boxInWords(box, draft.boxes)),
          fault && fault.box === box && h("span.remark", fault.text),
        ),
        icon("pencil"),
      ),
    );
  return h(
    "section.card.stack",
    h("h2", "The boxes"),
    h("p.soft", "Tap a box to change, move or remove it."),
    h("ol", draft.boxes.map(line)),
    button("Add a box", add, { icon: "add", disabled: draft.boxes.length >= draft.limits.boxes }),
  );
}

function rulesCard({ rules, fault }) {
  return h(
    "section.card.stack.card-rules",
    h("h2", "The rules will read"),
    rules && rules.map((paragraph) => h("p", paragraph)),
    fault && h("p.remark", fault.box && `${labelOf(fault.box)}: `, fault.text),
  );
}

/** Starts the draft once its card has come. Gives why it cannot. */
function load() {
  const current = keepCatalogueCurrent();
  const game = gameAt(page.address);
  if (!game && current) go("start");
  const { data, error } = game ? fetched(`cards/${game.name}`) : {};
  if (data) page.draft = draftOf(data, game.own && optionsAt(page.address).edit ? game.name : null);
  return error;
}

export function view() {
  const error = !page.draft && load();
  const { address, draft, left } = page;
  if (!draft) return error && h("div.page", heading("Your own card"), problem(error));
  if (!left) remember("sessionStorage", { address, draft }, UNSAVED);
  const preview = previewed(draft);
  return [
    h(
      "div.page.setup",
      heading(
        draft.replaces ? "Edit your card" : "Your own card",
        button("Cancel", () => leaveFor("#/start"), { icon: "close" }),
        draft.replaces && button("Delete", () => remove(draft), { icon: "trash" }),
      ),
      h(
        "p.lead",
        draft.replaces
          ? `A change counts from the next game. ${KEPT}`
          : "This is a copy. Change what you like.",
      ),
      h("div.columns", aboutCard(draft), boxesCard(draft, preview.fault)),
      rulesCard(preview),
    ),
    h(
      "div.start-bar",
      button("Save the card", () => save(draft), { look: "primary", icon: "check" }),
    ),
  ];
}
