// Suggestions under the search box, after the ARIA combobox pattern. The key "/" goes to the box.

import { api, debounced, element, number, pageOf } from "./common.js";

// What a question begins with is in no event. A negation stays.
const QUESTION_WORDS = /^\s*(why|what|how)\b(\s+(do|does|did|is|are|causes?|prevents?|happens|follows|when|after|before)(?![\w'’]))*/i;

const form = document.querySelector("form.search");
const input = form.elements.q;
const list = form.querySelector("#suggestions");
let active = -1;
let isWaiting = false;

function show({ nodes, stale_layers: stale } = { nodes: [] }) {
  // An answer may come after the arrow keys have chosen among the earlier suggestions.
  const chosen = list.children[active]?.firstChild.href;
  const options = nodes.map((node) => suggestion(node, stale));
  list.replaceChildren(...options.map((link, place) => element("li", { id: `suggestion-${place}`, role: "option" }, link)));
  list.hidden = nodes.length === 0;
  input.ariaExpanded = !list.hidden;
  activate(options.findIndex((link) => link.href === chosen));
}

function suggestion(node, stale) {
  const kind = node.layer && `${stale.includes(node.layer) ? "stale " : ""}${node.layer.slice(0, -1)}`;
  const missing = node.missing.length ? [" ", element("span", { class: "tag missing" }, `lacks: ${node.missing.join(", ")}`)] : [];
  const wording = element("span", {}, element("span", {}, node.surface ?? node.label), ...missing);
  const figure = element("span", { class: "figure" }, kind ?? `${number(node.frequency)}×`);
  return element("a", { href: pageOf(node.iri), tabindex: -1 }, wording, figure);
}

function activate(place) {
  active = place;
  [...list.children].forEach((each, index) => (each.ariaSelected = index === place));
  input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
}

/** One request at a time, so that quick typing fills no queue. */
async function suggest() {
  if (isWaiting) return;
  const q = input.value;
  isWaiting = true;
  const found = await api("search", { q: q.replace(QUESTION_WORDS, ""), limit: 8 }).catch(() => undefined);
  isWaiting = false;
  if (q !== input.value) suggest();
  else if (document.activeElement === input) show(found);
}

input.addEventListener("input", debounced(suggest, 80));
input.addEventListener("input", () => activate(-1));
input.addEventListener("blur", () => show());
// A click on a suggestion would otherwise blur the box, and so remove the suggestion first.
list.addEventListener("mousedown", (event) => event.preventDefault());

input.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const places = list.children.length + 1;
  if (step) activate(((active + 1 + step + places) % places) - 1);
  else if (event.key === "Enter" && active >= 0) list.children[active].firstChild.click();
  else if (event.key === "Escape") show();
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    input.select();
    input.focus();
  }
});
