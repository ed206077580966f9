// A score card as its form holds it, and as the scorekeeper takes it.

const KINDS = ["face", "alike", "straights"];

/** A box keeps what was set for each kind, so that trying another kind loses nothing. */
export function boxOf(id, name, keys) {
  const words = name.replace(/-/g, " ");
  const label = keys.label || words.charAt(0).toUpperCase() + words.slice(1);
  return {
    id,
    label,
    was: { name, label },
    kind: KINDS.find((kind) => kind in keys) || "any",
    face: keys.face || 1,
    alike: keys.alike || [2],
    straights: keys.straights || [[1, 2, 3, 4]],
    scores: keys.points ? "points" : keys["all-dice"] ? "all" : "fit",
    points: keys.points || 25,
    served: keys.served || 0,
    after: keys.after || "", // That box's id.
  };
}

/** From the reply of `cards/NAME`. A copy has its own rules, so it asks for none of them at set-up. */
export function draftOf({ card, boxes, fields, limits }, replaces) {
  const copy = {
    title: Array.from(`Our ${card.title}`).slice(0, limits.name).join(""),
    blurb: "",
    options: [],
  };
  const defaults = [...fields.sizes, ...fields.rules].map((option) => [option.name, option.default]);
  return {
    card: { ...Object.fromEntries(defaults), blurb: "", options: [], ...card, ...(replaces ? {} : copy) },
    boxes: boxes.map(([name, keys]) => boxOf(name, name, keys)),
    added: 0,
    replaces,
    fields,
    limits,
  };
}

/** Its name in a transcript, which follows its label. */
function nameOf({ label, was }) {
  if (was.name && label === was.label) return was.name;
  return (
    label
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) || ["box"]
  ).join("-");
}

function keysOf(box, boxes) {
  const { label, kind, scores, served } = box;
  const after = boxes.find(({ id }) => id === box.after);
  return {
    label,
    served,
    ...(kind !== "any" && { [kind]: box[kind] }),
    ...(kind !== "face" && scores === "points" && { points: box.points }),
    ...(kind !== "face" && kind !== "any" && scores === "all" && { "all-dice": true }),
    ...(after && { after: nameOf(after) }),
  };
}

export function bodyOf({ card, boxes, replaces }) {
  return { card, boxes: boxes.map((box) => [nameOf(box), keysOf(box, boxes)]), replaces };
}

const LABELS = {
  title: "Title",
  blurb: "Description",
  options: "Asked at set-up",
  boxes: "Boxes",
  label: "Name",
  alike: "Groups",
  straights: "Straights",
  after: "Only after",
};

/** A refusal in the form's words: its `text`, its `field`, and the `box` if it is about one. */
export function faultOf({ boxes, fields }, refusal) {
  if (!refusal.field) return { text: refusal.message };
  const [key, name, boxKey = "label"] = refusal.field.split(".");
  const box = name && boxes.filter((each) => nameOf(each) === name).pop();
  const field = box ? boxKey : key;
  const option = Object.values(fields)
    .flat()
    .find((each) => each.name === field);
  return { box, field, text: `“${option ? option.label : LABELS[field]}” ${refusal.why}` };
}
