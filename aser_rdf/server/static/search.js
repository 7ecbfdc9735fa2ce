// Suggestions under the search box, after the ARIA combobox pattern. The key "/" goes to the box.

import { api, debounced, element, number, pageOf } from "./common.js";

const form = document.querySelector("form.search");
const input = form.elements.q;
const list = form.querySelector("#suggestions");
let active = -1;

function show(nodes) {
  list.replaceChildren(...nodes.map(option));
  list.hidden = nodes.length === 0;
  input.ariaExpanded = !list.hidden;
  activate(-1);
}

function option(node, place) {
  const figure = element("span", { class: "figure" }, node.layer ? "concept" : `${number(node.frequency)}×`);
  const link = element("a", { href: pageOf(node.iri), tabindex: -1 }, element("span", {}, node.label), figure);
  return element("li", { id: `suggestion-${place}`, role: "option" }, link);
}

function activate(place) {
  active = place;
  [...list.children].forEach((each, index) => (each.ariaSelected = index === place));
  input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
}

async function suggest() {
  const q = input.value;
  const found = await api("search", { q, limit: 8 }).catch(() => ({ nodes: [] }));
  if (q === input.value && document.activeElement === input) show(found.nodes);
}

input.addEventListener("input", debounced(suggest, 80));
input.addEventListener("input", () => activate(-1));
input.addEventListener("blur", () => show([]));
// A click on a suggestion would otherwise blur the box, and so remove the suggestion first.
list.addEventListener("mousedown", (event) => event.preventDefault());

input.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const places = list.children.length + 1;
  if (step) activate(((active + 1 + step + places) % places) - 1);
  else if (event.key === "Enter" && active >= 0) list.children[active].firstChild.click();
  else if (event.key === "Escape") show([]);
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea")) {
    event.preventDefault();
    input.select();
    input.focus();
  }
});
