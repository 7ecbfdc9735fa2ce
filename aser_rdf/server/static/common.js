// What the explorer's modules share.

export const { root, base } = document.documentElement.dataset;

/** An element with attributes and children. A string becomes text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const isDrawn = ["svg", "path", "polygon"].includes(tag);
  const made = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export async function api(route, parameters) {
  const response = await fetch(`${root}/api/${route}?${new URLSearchParams(parameters)}`);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const pageOf = (iri) => `${root}/id/${iri.slice(base.length)}`;

export const number = (value) =>
  value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** Calls `action` once calls have paused. */
export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
