// Gives what is wrong with the page as it is laid out. In play nothing scrolls, but for the board and the
// scores on a phone with more than six players, or with both a camera and the pad, and a card of over 24 places.
() => {
  const faults = new Set();
  const phone = Math.min(innerWidth, innerHeight) <= 520;
  const root = document.querySelector(".sheet") || document.body;
  const main = document.querySelector("main");
  const name = (it) => `"${(it.getAttribute?.("aria-label") || it.textContent || it.tagName).trim().slice(0, 30)}"`;
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const inside = (a, b, x = true, y = true) =>
    (!x || (a.left >= b.left - 1.5 && a.right <= b.right + 1.5)) &&
    (!y || (a.top >= b.top - 1.5 && a.bottom <= b.bottom + 1.5));
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const forEyes = (it) => it.checkVisibility() && !it.closest(".unseen, option, .confetti") && getComputedStyle(it).clip === "auto";

  /** The part of a box that shows. Hiding the rest is a fault, unless it scrolls or ends in an ellipsis. */
  function showing(box, from, what) {
    let [scrolls, part] = [false, box];
    for (let it = from; it !== document.body; it = it.parentElement) {
      const style = getComputedStyle(it);
      if (style.overflowY !== "visible" && style.display !== "inline" && style.display !== "contents") {
        const frame = it.getBoundingClientRect();
        const ellipsis = style.textOverflow === "ellipsis" || it.matches("[data-clipped]");
        scrolls ||= style.overflowY === "auto";
        if (ellipsis && frame.width < 20 && !inside(part, frame, true, false)) faults.add(`${name(what)} has no room`);
        if (!ellipsis && !inside(part, frame, !it.matches(".scroller"), !scrolls)) faults.add(`${name(what)} is cut off`);
        part = shared(part, frame);
      }
      if (style.position === "fixed" || part.right <= part.left || part.bottom <= part.top) break;
    }
    if (part.right > part.left && part.bottom > part.top && !inside(part, screen)) faults.add(`${name(what)} is off the screen`);
    return part;
  }

  const things = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const [text, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!text.data.trim() || !forEyes(element)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    if (size < 11.95) faults.add(`${name(text)} is ${size.toFixed(1)} px`);
    range.selectNodeContents(text);
    const lines = [...range.getClientRects()].filter((line) => line.width > 0);
    for (const { left, right, top, bottom } of lines) {
      const margin = (bottom - top - 0.75 * size) / 2; // A line's box is taller than its letters.
      things.push([text, showing({ left, right, top: top + margin, bottom: bottom - margin }, element, text)]);
    }
    for (const word of lines.length > 1 ? text.data.matchAll(/\p{L}{2,12}(?<!\p{L}{13})(?!\p{L})/gu) : []) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].filter((it) => it.width).map((it) => Math.round(it.top))).size > 1)
        faults.add(`"${word[0]}" is broken in two`);
    }
    const control = element.closest("button, .button");
    if (control && !element.closest(".snug, bdi") && !lines.every((line) => inside(line, control.getBoundingClientRect(), true, false)))
      faults.add(`${name(text)} is wider than its button`);
  }
  for (const it of [...root.querySelectorAll("a, button, select, input, img, .icon, .die:not(button *, a *, .empty *)")].filter(forEyes)) {
    const box = it.getBoundingClientRect();
    const least = phone && it.matches(".keep-toggle") ? 32 : 44;
    const crowded = it.matches(".cell *") && document.querySelectorAll(".cell").length > 6;
    if (it.matches("a, button, select, input") && Math.min(box.width, box.height) < (crowded ? 24 : least) - 0.1)
      faults.add(`${name(it)} is ${box.width.toFixed()} by ${box.height.toFixed()}`);
    things.push([it, showing(box, it.parentElement, it)]);
  }

  // What stays put while a page scrolls lies over it by design, as do the corners of the area of play.
  const layer = (it) => (it.closest ? it : it.parentElement).closest(".start-bar, .toast, .corner");
  things.forEach(([one, a], at) =>
    things.slice(at + 1).forEach(([other, b]) => {
      const { left, right, top, bottom } = shared(a, b);
      if (right - left > 2 && bottom - top > 2 && !one.contains(other) && !other.contains(one) && layer(one) === layer(other))
        faults.add(`${name(one)} overlaps ${name(other)}`);
    }),
  );

  if (main.scrollWidth > main.clientWidth || document.documentElement.scrollWidth > innerWidth) faults.add("the page is too wide");
  if (root === document.body && document.querySelector(".play")) {
    if (main.scrollHeight > main.clientHeight + 1) faults.add(`the page scrolls by ${main.scrollHeight - main.clientHeight}`);
    for (const box of document.querySelectorAll(phone && document.querySelector(".crowd, .strip ~ .pad") ? ".question, .bidding, .victory" : ".snug")) {
      const longCard = document.querySelectorAll(".box").length > 24 && box.matches(".board, .overview");
      if (!longCard && box.scrollHeight > box.clientHeight + 2) faults.add(`${box.className} scrolls by ${box.scrollHeight - box.clientHeight}`);
    }
    const scores = document.querySelector(".crowd") ? ".score[aria-current] .points" : ".points";
    const buttons = document.querySelector(".watched") ? [] : [".big.keep", ".big.bank"];
    for (const needed of [".cell .die, .question h2, .bidding, .victory, .no-camera, .keypad", scores, ...buttons]) {
      const found = [...document.querySelectorAll(needed)];
      const whole = (it) => it.checkVisibility() && inside(it.getBoundingClientRect(), showing(it.getBoundingClientRect(), it.parentElement, it));
      if (!found.length || !found.every(whole)) faults.add(`${needed} is not in view`);
    }
  }
  return [...faults];
};
