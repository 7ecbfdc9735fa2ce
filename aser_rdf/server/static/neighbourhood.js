// The drawn neighbourhood of a node: a tree of its heaviest edges, which can be filtered and expanded.
// The chosen types and the expanded nodes are kept in the URL.

import { api, element, number, pageOf } from "./common.js";
import { drawEdges } from "./edges.js";

const SIDE_PAGE = 7;
const BRANCH_PAGE = 5;
const LARGEST_PAGE = 1000;

const section = document.querySelector("#neighbourhood");
const map = section.querySelector(".map");
const TYPES = JSON.parse(section.dataset.types);
const centre = section.dataset.iri;

const address = new URL(location);
// With none chosen, Co_Occurrence is shown only where there is nothing else, as it accompanies nearly every edge.
const chosen = new Set(address.searchParams.getAll("type").filter((name) => Object.hasOwn(TYPES, name)));
// A place in the tree is named by the edges that lead to it.
const expanded = new Set(address.searchParams.getAll("open"));
const lengths = new Map();
const answers = new Map();
let renderings = 0;

function neighbours(parameters) {
  const key = String(new URLSearchParams(parameters));
  if (!answers.has(key)) answers.set(key, api("neighbours", key));
  return answers.get(key);
}

/** The list of one node's edges, without the one that led to it. */
async function branch(node, place, { direction, from }) {
  const { counts } = await neighbours({ node, limit: 1 });
  const types = chosen.size ? [...chosen] : Object.keys(counts).filter((type) => type !== "Co_Occurrence");
  const step = direction ? SIDE_PAGE : BRANCH_PAGE;
  const limit = lengths.get(place) ?? step;
  const found = await neighbours([
    ["node", node],
    ["limit", limit],
    ...(direction ? [["direction", direction]] : []),
    ...types.map((type) => ["types", type]),
  ]);
  const edges = found.edges.filter((edge) => edge.iri !== from);
  const items = await Promise.all(edges.map((edge) => item(edge, `${place}.${nameOf(edge)}`)));
  const rest = found.total - found.edges.length;
  if (rest && limit < LARGEST_PAGE) {
    const attributes = { class: "more quiet", "data-key": `more ${place}` };
    const lengthen = () => lengths.set(place, Math.min(2 * limit, LARGEST_PAGE));
    items.push(element("li", {}, button(attributes, `Show more (${number(rest)} left)`, lengthen)));
  } else if (!items.length) {
    const kind = { in: "incoming", out: "outgoing" }[direction] ?? "further";
    items.push(element("li", { class: "empty" }, `No ${kind} edges`));
  }
  return element("ul", { class: direction ?? "" }, ...items);
}

function nameOf(edge) {
  return `${edge.direction[0]}${Object.keys(TYPES).indexOf(edge.type)}-${edge.neighbour.slice(-6)}`;
}

async function item(edge, place) {
  const isOpen = expanded.has(place);
  const attributes = { class: "toggle", "aria-expanded": isOpen, "aria-label": `Expand ${edge.label}`, "data-key": place };
  const toggle = button(attributes, isOpen ? "−" : "+", () => flip(expanded, place));
  const link = element("a", { href: pageOf(edge.neighbour) }, edge.label);
  const caption = `${edge.type} ${number(edge.weight)}`;
  const weight = element("a", { class: "weight", href: pageOf(edge.iri), title: TYPES[edge.type].definition }, caption);
  return element(
    "li",
    { class: TYPES[edge.type].category, "data-weight": edge.weight, "data-direction": edge.direction },
    element("div", { class: "node" }, toggle, element("span", {}, link, weight)),
    ...(isOpen ? [await branch(edge.neighbour, place, { from: edge.iri })] : []),
  );
}

function flip(set, member) {
  if (!set.delete(member)) set.add(member);
}

/** A button that changes what is shown. It keeps the focus, although everything is made anew. */
function button(attributes, text, change) {
  const made = element("button", attributes, text);
  made.addEventListener("click", async () => {
    change();
    address.search = new URLSearchParams([
      ...[...chosen].map((type) => ["type", type]),
      ...[...expanded].map((place) => ["open", place]),
    ]);
    history.replaceState(null, "", address);
    await render();
    section.querySelector(`[data-key="${attributes["data-key"]}"]`)?.focus({ preventScroll: true });
  });
  return made;
}

function filters(counts) {
  const all = { class: "all", "aria-pressed": chosen.size === 0, "data-key": "all" };
  const ofType = (type) => {
    const attributes = { class: TYPES[type].category, "aria-pressed": chosen.has(type), "data-key": type };
    return button(attributes, `${type} ${number(counts[type] ?? 0)}`, () => flip(chosen, type));
  };
  const offered = Object.keys(TYPES).filter((type) => counts[type] || chosen.has(type));
  return offered.length ? [button(all, "All discourse types", () => chosen.clear()), ...offered.map(ofType)] : [];
}

async function render() {
  const rendering = ++renderings;
  try {
    const { counts } = await neighbours({ node: centre, limit: 1 });
    const sides = [];
    // One after the other, so that the server's worker that has just read a hub's edges answers again.
    for (const direction of ["in", "out"]) sides.push(await branch(centre, direction, { direction }));
    if (rendering !== renderings) return;
    section.querySelector(".filters").replaceChildren(...filters(counts));
    map.replaceChildren(element("div", { class: "centre" }, section.dataset.label), ...sides);
    drawEdges(map);
  } catch (error) {
    answers.clear();
    map.replaceChildren(element("p", { class: "out empty", role: "alert" }, `Cannot draw it: ${error.message}`));
  }
}

new ResizeObserver(() => drawEdges(map)).observe(map);
render();
