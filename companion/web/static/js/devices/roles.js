// The three roles, in the words that the page uses for them.

import { h } from "../dom.js";
import { pick } from "../parts.js";

export const ROLES = [
  { value: "watcher", label: "Watcher", one: "a watcher", does: "only looks" },
  { value: "player", label: "Player", one: "a player", does: "plays, and corrects the game on the table" },
  {
    value: "owner",
    label: "Owner",
    one: "an owner",
    does: "also deletes, changes settings and lets others in",
  },
];

export const roleNamed = (name) => ROLES.find(({ value }) => value === name);

export function rolePicker(chosen, onpick) {
  const { one, does } = roleNamed(chosen);
  return [pick("Role", ROLES, chosen, onpick), h("p.soft.sentence", `${one} ${does}.`)];
}
