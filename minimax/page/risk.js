// Draws the risks that risks.py computed along one of its lines, at the place that a slider sets.

const risk = readData("risk-data");
const COLOURS = ["#23598f", "#c77700", "#1c6b45", "#7b4fa3", "#0b8793", "#6b6b6b"];
const DASHES = ["none", "8 7", "1 6", "12 6 1 6"]; // so that curves that coincide stay visible
const colourOf = (i) => `--colour: ${COLOURS[i % COLOURS.length]}`;
const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("chart").namespaceURI, tag), attributes, children);

// One control chooses the line, and the other a place on it.
const lineOptions = risk.lines.map(({ name }, value) => element("option", { value }, name));
const across = risk.across
  ? element("input", { id: "across", type: "range", min: 0, max: risk.lines.length - 1 })
  : element("select", { id: "across" }, ...lineOptions);
const along = element("input", { id: "along", type: "range", min: 0 });
const [acrossText, axisText, alongText] = ["output", "span", "output"].map((tag) => element(tag));
if (risk.lines.length > 1) {
  const title = risk.across ? [`${risk.across}: `, acrossText] : ["Direction"];
  byId("sliders").append(element("label", { for: "across" }, ...title, across));
}
byId("sliders").append(element("label", { for: "along" }, axisText, alongText, along));

// The scale is the same for all lines, and holds 0 and the value.
const heights = risk.lines.flatMap((line) => line.risks.flat()).filter((y) => y !== null);
const lowest = heights.reduce((a, b) => Math.min(a, b), Math.min(0, risk.value));
const highest = heights.reduce((a, b) => Math.max(a, b), Math.max(0, risk.value));
const riskText = (height) => decimal(height, risk.scale);

function drawChart(number, place) {
  const line = risk.lines[number];
  const { width, height } = byId("chart").getBoundingClientRect();
  const [left, right, top, bottom] = [10, width - 10, 28, height - 28];
  const xs = line.x ?? range(line.places.length);
  const x = (i) => left + ((right - left) * (xs[i] - xs[0])) / (xs.at(-1) - xs[0] || 1);
  const y = (value) => bottom - ((bottom - top) * (value - lowest)) / (highest - lowest || 1);
  const text = (words, x, y, anchor) => shape("text", { x, y, "text-anchor": anchor }, words);
  const rule = (kind, d) => shape("path", { class: kind, d });

  const parts = [
    rule("axis", `M${left} ${y(0)}H${right}M${x(place)} ${top}V${bottom}`),
    rule("value", `M${left} ${y(risk.value)}H${right}`),
    text(`value ${risk.valueText}`, right, y(risk.value) - 12, "end"),
    text(line.places[0], left, height - 6, "start"),
    text(line.places.at(-1), right, height - 6, "end"),
  ];
  line.risks.forEach((own, i) => {
    // Named parameters are not joined, and neither are the two sides of a gap.
    const step = (value, j) => {
      if (value === null) return "";
      return `${line.x && j && own[j - 1] !== null ? "L" : "M"}${x(j)} ${y(value)}h0`;
    };
    const dashes = line.x ? `stroke-dasharray: ${DASHES[i % DASHES.length]}` : "stroke-width: 7";
    parts.push(shape("path", { d: own.map(step).join(""), style: `${colourOf(i)}; ${dashes}` }));
  });
  for (const atom of risk.atoms) {
    const here = atom.at.find(([j]) => j === number);
    if (!here && !risk.across) continue;
    const [j, i] = here ?? atom.at[0];
    const [cx, cy, r] = [x(i), y(risk.lines[j].risks[0][i]), 4 + 7 * Math.sqrt(valueOf(atom.weight))];
    parts.push(shape("circle", { class: here ? "atom" : "atom elsewhere", cx, cy, r }));
  }
  line.risks.forEach((own, i) => {
    if (own[place] === null) return;
    parts.push(shape("circle", { cx: x(place), cy: y(own[place]), r: 5, style: colourOf(i) }));
  });
  byId("chart").replaceChildren(...parts);
}

function showRisk() {
  const line = risk.lines[across.value];
  along.max = line.places.length - 1;
  const place = Number(along.value);
  acrossText.textContent = line.name;
  axisText.textContent = `${line.axis}: `;
  alongText.textContent = line.places[place];
  across.setAttribute("aria-valuetext", line.name);
  along.setAttribute("aria-valuetext", line.places[place]);
  const isOutside = line.outside.includes(place);
  byId("point").textContent = isOutside ? "The problem rules this out." : (line.texts?.[place] ?? "");
  const facts = line.risks.map((own, i) => {
    const text = own[place] === null ? (isOutside ? "–" : "∞") : riskText(own[place]);
    return fact(sample.learners[i].name, text, { style: colourOf(i) });
  });
  byId("heights").replaceChildren(...facts, fact("The value", risk.valueText));
  drawChart(Number(across.value), place);
}

function goTo([number, place]) {
  across.value = number;
  along.max = risk.lines[number].places.length - 1;
  along.value = place;
  showRisk();
}

risk.atoms.forEach((atom, i) => {
  const weight = element("small", {}, `atom ${i + 1}, weight ${textOf(atom.weight)}`);
  const button = element("button", { type: "button" }, atom.text, weight);
  button.onclick = () => goTo(atom.at[0]);
  byId("atoms").append(button);
});
across.oninput = along.oninput = window.onresize = showRisk;
goTo(risk.atoms[0]?.at[0] ?? [0, risk.lines[0].places.length >> 1]);
