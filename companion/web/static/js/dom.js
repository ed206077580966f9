// Describes the page with h() and brings the document into line with patch().
// Elements are kept between patches, so a finger or the focus on a button survives an update.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

/**
 * h("button.big.red", { onclick }, "Text"). Strings among the children are always text, never markup.
 * Special props: `key` names an element among its siblings, `class` and `style` are objects,
 * and `mounted(element)` runs once the element is in the document.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const props = first && first.constructor === Object && !first.tag ? rest.shift() : {};
  const extra = Object.keys(props.class || {}).filter((name) => props.class[name]);
  const attributes = { ...props, class: classes.concat(extra).join(" ") || null };
  return { tag: tag || "div", key: `${selector} ${props.key}`, props: attributes, children: nodes(rest) };
}

function nodes(children) {
  return [children]
    .flat(Infinity)
    .filter((child) => child !== null && child !== undefined && child !== false && child !== "")
    .map((child) => (child.tag ? child : { key: "#text", text: String(child) }));
}

export function patch(parent, children) {
  const created = [];
  patchChildren(parent, nodes(children), created);
  created.forEach((element) => element.described.props.mounted(element));
}

function patchChildren(parent, children, created) {
  const spare = Array.from(parent.childNodes);
  const elements = children.map((child) => {
    const at = spare.findIndex((old) => old.described && old.described.key === child.key);
    return at < 0 ? create(parent, child, created) : spare.splice(at, 1)[0];
  });
  spare.forEach((old) => old.remove());
  elements.forEach((element, at) => {
    if (parent.childNodes[at] !== element) parent.insertBefore(element, parent.childNodes[at] || null);
    update(element, children[at], created);
  });
}

function create(parent, { tag, props }, created) {
  if (!tag) return document.createTextNode("");
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  const element = drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (props.mounted) created.push(element);
  return element;
}

function update(element, node, created) {
  const before = element.described ? element.described.props : {};
  element.described = node;
  if (!node.tag) {
    if (element.data !== node.text) element.data = node.text;
    return;
  }
  patchChildren(element, node.children, created);
  for (const name of Object.keys({ ...before, ...node.props })) {
    const value = node.props[name];
    if (LIVE_PROPERTIES.includes(name)) {
      if (element[name] !== value) element[name] = value;
    } else if (value !== before[name]) {
      setProp(element, name, value, before[name]);
    }
  }
}

function setProp(element, name, value, old) {
  if (name === "key" || name === "mounted") return;
  if (name.startsWith("on")) {
    if (old) element.removeEventListener(name.slice(2), old);
    if (value) element.addEventListener(name.slice(2), value);
  } else if (name === "style") {
    const style = value || {};
    for (const rule of Object.keys({ ...old, ...style })) {
      element.style.setProperty(rule, rule in style ? style[rule] : "");
    }
  } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}
