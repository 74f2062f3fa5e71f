// Plays a finite online game by following the tables of machines.py.
//
// A *position* is the game after some rounds. A move makes a new one, so undoing drops the last.
// A *seat* is one learner in a position. The first seat plays the adversary, and the others get
// the same outcomes.

const game = readData("game-data");
const MOST_COMPARATORS = 8; // that are listed
let positions = [];

const isLearner = () => document.querySelector("[name=side]:checked").value === "learner";
const follow = (table, state, action, outcome) =>
  table.next[state][table.events[action][outcome]];
const contextOf = (outcome) => game.contexts.findIndex(([, own]) => own.includes(outcome));

function draw(choices, play) {
  const possible = choices.filter((choice) => valueOf(play[choice]) > 0);
  let left = Math.random() * sum(possible.map((choice) => valueOf(play[choice])));
  return possible.find((choice) => (left -= valueOf(play[choice])) < 0) ?? possible.at(-1);
}

// The rules

function start() {
  const seat = ({ name, table }) => {
    return { name, table, state: table?.start, referee: game.referee.start, loss: 0, regret: 0, mean: 0 };
  };
  const seats = [...(isLearner() ? [{ name: "You" }] : []), ...game.learners].map(seat);
  const totals = game.comparators.map(() => 0);
  return withPoint({ seats, totals, adversary: game.adversary?.start, rounds: [] });
}

const isOver = (position) => !position.seats[0].referee;
const playOf = (seat) => seat.table?.known[seat.state];

// A deterministic learner's adversary has a reply to each action.
const adversaryPlay = (position, action) =>
  game.adversary.known[position.adversary][game.seesDecision ? action : 0];

// A reader who predicts labels is first shown the point, which is the outcome's context.
function withPoint(position) {
  if (!isLearner() || isOver(position)) return position;
  const outcome = draw(range(game.outcomes.length), adversaryPlay(position, 0));
  return { ...position, context: contextOf(outcome) };
}

// What the state adds to the regret, or null if the outcome is forbidden.
const extra = (seat, action, outcome) =>
  game.referee.known[seat.referee][1][game.referee.events[action][outcome]];

function seatAfter(seat, actions, outcome, chosen) {
  const play = playOf(seat);
  const action = play ? draw(actions, play) : chosen;
  const increase = (a) => game.base[a][outcome] + extra(seat, a, outcome);
  const mean = play ? sum(actions.map((a) => valueOf(play[a]) * increase(a))) : increase(action);
  return {
    ...seat,
    action,
    state: play && follow(seat.table, seat.state, action, outcome),
    referee: follow(game.referee, seat.referee, action, outcome),
    loss: seat.loss + game.losses[action][outcome],
    regret: seat.regret + increase(action),
    mean: seat.mean + mean,
  };
}

// The reader's choice is an action or an outcome.
function after(position, choice) {
  const offered = isLearner() && adversaryPlay(position, choice);
  const outcome = offered ? draw(game.contexts[position.context][1], offered) : choice;
  const [actions] = game.contexts[contextOf(outcome)];
  const seats = position.seats.map((seat) => seatAfter(seat, actions, outcome, choice));
  const { action, regret } = seats[0];
  return withPoint({
    seats,
    totals: position.totals.map((total, f) => total + game.comparators[f].losses[outcome]),
    adversary: offered && follow(game.adversary, position.adversary, action, outcome),
    rounds: [...position.rounds, { action, outcome, regret }],
  });
}

// The words

// Totals are whole numbers over one denominator, unless the table's entries are too long for that.
function amount(total) {
  if (!game.denominator) return decimal(total, game.scale, 6);
  let [common, rest] = [game.denominator, Math.abs(total)];
  while (rest) [common, rest] = [rest, common % rest];
  const below = game.denominator / common;
  if (below >= 10 && 10000 % below === 0 && Math.abs(total) < 1e10) {
    return String(total / game.denominator);
  }
  return below === 1 ? String(total / common) : `${total / common}/${below}`;
}

const meanText = (seat) => decimal(seat.mean / (game.denominator ?? 1), game.scale, 5);
const pointOf = (outcome) => game.points[contextOf(outcome)];
const exampleText = (z) => (game.points ? `${pointOf(z)} → ${game.outcomes[z]}` : game.outcomes[z]);

// Under partial feedback a learner sees only its signals, until the game is over.
const isBlind = (position) => game.signals && isLearner() && !isOver(position);

function lastRound(position) {
  const round = position.rounds.at(-1);
  if (!round) return "No round has been played.";
  const { action, outcome } = round;
  const who = isLearner() ? "you" : "the learner";
  const verb = game.points ? "predicted" : "chose";
  const where = game.points ? `At the point ${pointOf(outcome)}` : "Last round";
  const did = `${where} ${who} ${verb} ${game.actions[action]}`;
  const saw = game.signals ? ` and saw ${game.signals[action][outcome]}` : "";
  if (isBlind(position)) return `${did}${saw}.`;
  const result = `${game.noun}: ${amount(game.losses[action][outcome])}.`;
  return `${did}${saw}. The ${game.points ? "label" : "outcome"} was ${game.outcomes[outcome]}. ${result}`;
}

function promptText(position) {
  const played = position.rounds.length;
  if (isOver(position)) {
    return played < game.n ? "No outcome is allowed, so the game is over." : "The game is over.";
  }
  let task = game.points ? "Choose a point and its label." : "Choose an outcome.";
  if (isLearner()) {
    task = game.points ? `Predict the label at the point ${game.points[position.context]}.` : "Choose a decision.";
  }
  return `Round ${played + 1} of ${game.n}. ${task}`;
}

// The display

function buttons(position) {
  if (isOver(position)) return [];
  const button = (choice, text, isAllowed) => {
    const made = element("button", { type: "button", value: choice }, text);
    made.disabled = !isAllowed;
    made.onclick = () => move(choice);
    return made;
  };
  if (isLearner()) {
    return game.contexts[position.context][0].map((a) => button(a, game.actions[a], true));
  }
  return game.outcomes.map((_, z) => {
    const [action] = game.contexts[contextOf(z)][0];
    return button(z, exampleText(z), extra(position.seats[0], action, z) !== null);
  });
}

function tally(position) {
  if (isBlind(position)) return [];
  const [seat] = position.seats;
  const whose = isLearner() ? "Your" : "The learner's";
  const title = `${whose} regret${isOver(position) ? "" : " so far"}`;
  const facts = [fact(title, amount(seat.regret), { id: "regret" })];
  const toCome = !isOver(position) && game.referee.known[seat.referee][0];
  if (toCome) facts.push(fact("Still to come, at best play", toCome, { id: "to-come" }));
  return facts;
}

function adversarySheet(position) {
  const [actions, outcomes] = game.contexts[position.context];
  if (game.seesDecision) {
    const reply = (a) => draw(outcomes, adversaryPlay(position, a));
    const rows = actions.map((a) => [game.actions[a], game.outcomes[reply(a)]]);
    return sheet("opponent", "The adversary sees your decision.", ["If you choose", "it answers"], rows);
  }
  const play = adversaryPlay(position, 0);
  const used = range(play.length).filter((z) => valueOf(play[z]) > 0);
  const rows = used.map((z) => [exampleText(z), chanceCell(play[z])]);
  const caption = `The adversary's chances in this round${game.points ? ", before it drew the point" : ""}.`;
  return sheet("opponent", caption, [game.points ? "Point → label" : "Outcome", "Chance"], rows);
}

function learnersSheet(position) {
  const seats = position.seats.filter(playOf);
  const actions = isLearner() ? game.contexts[position.context][0] : range(game.actions.length);
  const name = (a) => (game.points ? exampleText(a) : game.actions[a]);
  const rows = actions.map((a) => [name(a), ...seats.map((seat) => chanceCell(playOf(seat)[a]))]);
  const header = [game.points ? "Point → prediction" : "Decision", ...seats.map((seat) => seat.name)];
  const caption = isLearner() ? "What other learners would do." : "The chances in this round.";
  return sheet("learners", caption, header, rows);
}

function seatsSheet(position) {
  const row = (seat) => [seat.name, amount(seat.loss), amount(seat.regret), meanText(seat)];
  const caption = "Totals on the same outcomes. The mean counts each round's chances, not its draw.";
  return sheet("seats", caption, ["", game.noun, "Regret", "Mean regret"], position.seats.map(row));
}

function comparatorsSheet(position) {
  const sign = game.noun === "Gain" ? -1 : 1;
  const order = range(position.totals.length);
  const isLong = order.length > MOST_COMPARATORS;
  if (isLong) order.sort((f, g) => sign * (position.totals[f] - position.totals[g]));
  const row = (f) => [game.comparators[f].name, amount(position.totals[f])];
  const caption = `The ${isLong ? "leading " : ""}comparators, each played in every round.`;
  return sheet("comparators", caption, ["", game.noun], order.slice(0, MOST_COMPARATORS).map(row));
}

function standing(position) {
  if (isBlind(position)) {
    const note = "You see only what a learner would. The rest is shown when the game is over.";
    return [element("p", { class: "note" }, note)];
  }
  const chances = isLearner() ? [adversarySheet, learnersSheet] : [learnersSheet];
  const sheets = [...(isOver(position) ? [] : chances), seatsSheet, comparatorsSheet];
  return sheets.map((make) => make(position));
}

function log(position) {
  if (!position.rounds.length) return [];
  const seen = !isBlind(position);
  const columns = [
    [game.points, "Point", (r) => pointOf(r.outcome)],
    [true, game.points ? "Prediction" : "Decision", (r) => game.actions[r.action]],
    [game.signals, "Signal", (r) => game.signals[r.action][r.outcome]],
    [seen, game.points ? "Label" : "Outcome", (r) => game.outcomes[r.outcome]],
    [seen, game.noun, (r) => amount(game.losses[r.action][r.outcome])],
    [seen, "Regret", (r) => amount(r.regret)],
  ].filter(([isShown]) => isShown);
  const rows = position.rounds.map((r, t) => [t + 1, ...columns.map(([, , cell]) => cell(r))]);
  const header = ["Round", ...columns.map(([, title]) => title)];
  return [sheet("rounds", "The rounds so far, the latest first.", header, rows.reverse())];
}

function show() {
  const position = positions.at(-1);
  byId("last").textContent = lastRound(position);
  byId("prompt").textContent = promptText(position);
  byId("moves").replaceChildren(...buttons(position));
  byId("tally").replaceChildren(...tally(position));
  byId("standing").replaceChildren(...standing(position));
  byId("log").replaceChildren(...log(position));
  byId("undo").setAttribute("aria-disabled", positions.length === 1); // it keeps the focus
}

function move(choice) {
  const place = [...byId("moves").children].indexOf(document.activeElement);
  positions.push(after(positions.at(-1), choice));
  show();
  // The buttons are new, so the keyboard's focus goes to the one in the same place.
  const next = [byId("moves").children[place], ...byId("moves").children, byId("prompt")];
  next.find((node) => node && !node.disabled).focus({ preventScroll: true });
}

function restart() {
  positions = [start()];
  show();
}

byId("restart").onclick = restart;
byId("undo").onclick = () => {
  if (positions.length > 1) positions.pop();
  show();
};
for (const side of document.getElementsByName("side")) side.onchange = restart;
restart();
