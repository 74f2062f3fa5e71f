// What the scripts share. Every text enters the page as a text node, so a label is never markup.

const byId = (id) => document.getElementById(id);
const readData = (id) => JSON.parse(byId(id).textContent);
const range = (count) => [...Array(count).keys()];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

// Python writes a short fraction as a text, such as "9/64", and any other as a number.
function valueOf(number) {
  const [above, below = 1] = String(number).split("/");
  return above / below;
}

// A fraction stays one while its size is plain to see.
function textOf(number) {
  const [, below = 1] = String(number).split("/");
  const isPlain = typeof number === "string" ? below <= 100 : Number.isInteger(number);
  if (isPlain) return String(number);
  const text = valueOf(number).toPrecision(4);
  return text === "1.000" ? "≈ 1" : text;
}

// A decimal with the places that give numbers as large as `scale` so many digits.
function decimal(number, scale, digits = 4) {
  const places = digits - 1 - Math.floor(Math.log10(scale));
  if (number === 0) return "0";
  const isNegligible = Math.abs(number) < 10 ** -places / 2;
  const after = places + Math.floor(Math.log10(Math.abs(number))); // the first digit
  if (places >= 0 && places <= 10 && after < 12) return (isNegligible ? 0 : number).toFixed(places);
  return isNegligible ? "≈ 0" : number.toExponential(Math.min(Math.max(after, 0), 11));
}

// A cell with a chance, over a bar of that length.
const chanceCell = (chance) =>
  element("td", { class: "chance", style: `--chance: ${valueOf(chance)}` }, textOf(chance));

// A table under a caption. A row begins with its heading, and a cell is a text or an element.
function sheet(id, caption, header, rows) {
  const heading = (text, i) => element("th", { scope: "col", class: i ? "" : "words" }, text);
  const row = ([first, ...cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row", class: "words" }, first),
      ...cells.map((cell) => (cell instanceof Node ? cell : element("td", {}, cell))),
    );
  const table = element(
    "table",
    { id },
    element("thead", {}, element("tr", {}, ...header.map(heading))),
    element("tbody", {}, ...rows.map(row)),
  );
  const box = { class: "scroll", tabindex: 0, role: "group", "aria-label": caption };
  const key = element("figcaption", {}, caption);
  return element("figure", { class: "sheet" }, key, element("div", box, table));
}

// A figure with its title, for a list of definitions.
const fact = (title, text, attributes = {}) =>
  element("div", attributes, element("dt", {}, title), element("dd", {}, text));
