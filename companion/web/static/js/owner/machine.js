// The version, the check-up, restarting, and shutting a Pi down.

import { get, Refusal } from "../api.js";
import { change, tell } from "../app.js";
import { h } from "../dom.js";
import { button, field, link, problem, tick } from "../parts.js";
import { confirmFirst, openSheet } from "../sheet.js";
import { tapToSend } from "../taps.js";
import { fetchedSettings } from "./setting-forms.js";

const PATIENCE_MS = 5 * 60 * 1000; // A Pi checks every stored game.
const IS_WELL = { ok: true, note: null, fault: false };

function finding({ check, level, text }) {
  const topic = check[0].toUpperCase() + check.slice(1);
  return h(
    "li.check",
    tick(IS_WELL[level], level === "note" && "Note"),
    h("div", h("b", topic), h("p.soft", text)),
  );
}

async function checkUp() {
  const result = { findings: null, error: null };
  openSheet("Check-up", () => {
    if (!result.findings) return problem(result.error) || h("p", { role: "status" }, "Checking…");
    return [
      h("ul.stack.checks", result.findings.map(finding)),
      field(
        "A report to send",
        "It holds no names, pictures or passwords.",
        link("Download the report", "/api/checkup.txt", { icon: "download", download: "" }),
      ),
    ];
  });
  try {
    change(result, await get("checkup", PATIENCE_MS));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    change(result, { error: error.message });
  }
}

function restart() {
  tapToSend("restart", {}, () => tell("The scorekeeper restarts, and the game goes on."));
}

function shutDown() {
  const words =
    "Unplug it once its green light has stopped flashing. Plug it in again to go on with the game.";
  confirmFirst("Shut the scorekeeper down?", words, "Shut it down", () =>
    tapToSend("shut-down", {}, () => openSheet("Shutting down", () => h("p", words))),
  );
}

export function machineCard() {
  const { data } = fetchedSettings();
  return h(
    "section.card.stack",
    h("h2", "The scorekeeper"),
    data && h("p.soft", `Dice Companion ${data.version}`),
    field("Check-up", "Put a few dice in the tray first. It says what to fix.", button("Check", checkUp)),
    field("Restart", "The game goes on where it was.", button("Restart", restart)),
    data && data.can_shut_down && field("Shut down", "Before you unplug it.", button("Shut down", shutDown)),
  );
}
