// Looks up each learner's play after the sample that the reader enters.

const sample = readData("sample-data");
const placeOf = new Map(sample.keys.map((key, place) => [key, place]));

const inputs = sample.fields.map((field, i) => {
  const options = field.options?.map((name, value) => element("option", { value }, name));
  const input = options
    ? element("select", {}, ...options)
    : element("input", { type: "number", inputmode: "numeric", min: 0, max: field.most });
  input.value = sample.start[i];
  input.oninput = () => {
    // Of two counts with a fixed total, each settles the other.
    if (sample.total !== undefined && inputs.length === 2 && isCount(input)) {
      inputs[1 - i].value = sample.total - input.value;
    }
    showPlays();
  };
  byId("fields").append(element("label", {}, field.label, input));
  return input;
});

const isCount = (input) => input.value !== "" && input.validity.valid;

function complaint(entered) {
  const wrong = inputs.findIndex((input) => !isCount(input));
  if (wrong >= 0) {
    const { label, most } = sample.fields[wrong];
    return `“${label}” must be a whole number from 0 to ${most}.`;
  }
  if (sample.total !== undefined && sum(entered) !== sample.total) {
    return `The counts add up to ${sum(entered)}, but they must add up to ${sample.total}.`;
  }
  return "";
}

function playsSheet(place) {
  const plays = sample.learners.map(({ columns, plays, at }) => {
    return plays[at[place]] && new Map(plays[at[place]].map((entry, i) => [columns[i], entry]));
  });
  if (!plays[0]) return element("p", {}, "This sample cannot occur in this game.");
  const cell = (play, name) => {
    if (!play) return "–";
    return sample.isPoint ? textOf(play.get(name)) : chanceCell(play.get(name) ?? 0);
  };
  const rows = [...plays[0].keys()].map((name) => [name, ...plays.map((play) => cell(play, name))]);
  return sheet("rule", sample.key, ["", ...sample.learners.map(({ name }) => name)], rows);
}

function showPlays() {
  const entered = inputs.map((input) => Number(input.value));
  const message = complaint(entered);
  const found = message ? element("p", {}, message) : playsSheet(placeOf.get(entered.join()));
  byId("plays").replaceChildren(found);
}

showPlays();
