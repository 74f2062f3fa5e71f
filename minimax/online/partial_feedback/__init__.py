"""V^seq under partial feedback, against an oblivious or an adaptive adversary.

The learner does not see the outcome z, but only a signal that depends on z and on its decision d.
An *event* is a decision with its signal, and a *history* h is a sequence of events.

The learner's strategy is a *plan*: x[h, d] is the chance that it takes the decisions of h and then
d, if the signals of h are shown. So ``sum_d x[h, d]`` is the x of h's last step, and expected
regret is linear in x. This is called the sequence form of the game.

The *leader* is the comparator with the least loss so far, and a comparator's *gap* is how far it is
behind. Let m be what the least total loss grows by in a round. These sum to the best loss in
hindsight, so regret is the sum of ``loss[d, z] - m``. Let v[node] be the regret to come at one of
the adversary's nodes, weighted by the learner's chance of getting there. Then n V^seq is the least
v[root] such that, for every node and every z,

    v[node] >= sum_d (loss[d, z] - m) sum_{h at node} x[h, d] + sum_{children after z} v[child].

An oblivious adversary's node is its outcomes so far. All histories that agree with them are at that
node, and each z has one child. An adaptive adversary's node is one history together with the gaps,
which is all that its past affects, and each z has a child for each decision. The duals of these
rows are the adversary's plan. A symmetry of the game keeps the program, so one variable and one row
serve each orbit.

For pseudo-regret the adversary first picks the comparator. So there is a root for each, at which
all the other comparators are out, and the value is the largest v of a root.

A realizable game, and one with a budget, forbid some outcomes at some nodes, which removes those
rows. Where none is left the game is over, and v = 0. An improper learner of a class sees the point
before it predicts. So its d is a point with a prediction, the sum that makes x a plan holds at each
point apart, and a row sums only over the predictions at its outcome's point.

`hidden` moves the adversary's state, `tree` lists the nodes, `program` writes the linear program,
and `solve` solves it. `check` bounds the value from below by the learner's best reply, and
`check_learner` from above.
"""
