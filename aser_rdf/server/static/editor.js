// Colours the query. The server highlights it, and until it has, the line being edited is plain.

import { debounced, root } from "./common.js";

const input = document.querySelector("#editor textarea");
const copy = document.querySelector("#editor pre");
// The HTML of lines, by their text.
let coloured = new Map();

function draw() {
  copy.replaceChildren();
  for (const line of input.value.split("\n")) {
    if (coloured.has(line)) copy.insertAdjacentHTML("beforeend", `${coloured.get(line)}\n`);
    else copy.append(`${line}\n`);
  }
}

async function highlight() {
  const query = input.value;
  const request = { method: "POST", body: new URLSearchParams({ query }) };
  const response = await fetch(`${root}/query/highlight`, request).catch(() => null);
  if (!response?.ok) return;
  const lines = (await response.text()).split("\n");
  coloured = new Map(query.split("\n").map((line, place) => [line, lines[place] ?? ""]));
  draw();
}

input.addEventListener("input", draw);
input.addEventListener("input", debounced(highlight, 150));
draw();
highlight();
