// All text enters the page through here, as text nodes. Nothing is ever parsed as HTML.
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  const { style = {}, onclick = null, ...attributes } = properties;
  element.className = classes.join(" ");
  element.onclick = onclick;
  Object.assign(element.style, style);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const byId = (id) => document.getElementById(id);
export const mark = (phase) => h(`i.mark.${phase}`);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function strip(counts) {
  const parts = Object.entries(counts).filter(([, count]) => count);
  return h("span.strip", {}, parts.map(([phase, count]) => h(`i.${phase}`, { style: { flexGrow: count } })));
}
