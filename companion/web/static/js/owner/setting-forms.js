// A sheet for each group of settings. Only what was changed is sent, and the scorekeeper checks it.

import { app, change, tell } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { isRefused, marks, refusalOf } from "../messages.js";
import { button, field, menu, pick, problem, toggle } from "../parts.js";
import { closeSheet, openSheet } from "../sheet.js";
import { tapToSend } from "../taps.js";
import { GROUPS } from "./setting-words.js";

const LONGEST_PICK = 3;

export const fetchedSettings = () => fetched("settings", { everyMs: 3000 }); // For the broker's status.

/** What is sent for what was typed. Text that is no number goes as it is, to be refused with the reason. */
function read({ kind, placeholder }, given) {
  if (!kind || kind === "flag" || kind === "password") return given;
  const typed = given.trim();
  if (kind === "list") return typed.split(/[\s,]+/).filter(Boolean);
  if (!typed) return placeholder ? null : "";
  const number = Number(typed.replace(",", ".").replace("−", "-"));
  return kind === "number" && Number.isFinite(number) ? number : typed;
}

function control(key, setting, data, draft) {
  const { kind, label, choices, placeholder } = setting;
  const value = key in draft ? draft[key] : data.values[key];
  const set = (given) => {
    if (isRefused(key)) tell(null);
    change(draft, { [key]: given });
  };
  if (kind === "flag") return toggle(label, value, set);
  if (choices && choices.length <= LONGEST_PICK) return pick(label, choices, value, set);
  if (choices) return menu(label, choices, value, set, marks(key));
  const secret = kind === "password";
  return h(kind === "number" ? "input.short" : "input.long", {
    "aria-label": label,
    ...marks(key),
    type: secret ? "password" : "text",
    placeholder: secret && data.has_password ? "Saved" : placeholder,
    autocomplete: secret ? "new-password" : "off",
    autocapitalize: "none",
    spellcheck: "false",
    value: [value].flat().join(" "),
    oninput: (event) => set(event.target.value),
  });
}

function row(key, setting, data, draft) {
  const fixed = data.fixed[key];
  return field(
    setting.label,
    fixed || setting.help,
    h("fieldset.setting", { disabled: Boolean(fixed) }, control(key, setting, data, draft)),
    refusalOf(key),
  );
}

function save(keys, draft) {
  const given = Object.keys(draft).filter((key) => keys[key].kind !== "password" || draft[key]);
  if (!given.length) return closeSheet();
  const changes = Object.fromEntries(given.map((key) => [key, read(keys[key], draft[key])]));
  return tapToSend("settings", { changes }, () => {
    closeSheet();
    tell("Saved. The scorekeeper restarts with it, and the game goes on.");
  });
}

function openGroup({ title, keys }) {
  const draft = {};
  const submit = (event) => {
    event.preventDefault();
    save(keys, draft);
  };
  openSheet(title, () => {
    const { data, error } = fetchedSettings();
    if (!data) return problem(error);
    return h(
      "form.stack",
      { onsubmit: submit },
      "broker" in keys && data.broker_status && h("p", { role: "status" }, h("b", data.broker_status)),
      Object.entries(keys).map(([key, setting]) => row(key, setting, data, draft)),
      h(
        "div.row",
        button("Save", null, { type: "submit", look: "primary", disabled: app.link !== "live" }),
        button("Cancel", closeSheet),
      ),
    );
  });
}

export function settingsCard() {
  const { data } = fetchedSettings();
  const line = (group) =>
    field(
      group.title,
      ("broker" in group.keys && data && data.broker_status) || group.help,
      button("Change", () => openGroup(group), { "aria-label": `Change: ${group.title}` }),
    );
  return h("section.card.stack", h("h2", "Set-up"), GROUPS.map(line));
}
