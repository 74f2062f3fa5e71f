"""A matrix game, which is played once. The learner picks a row, and the adversary a column.

With a table of losses the value is ``min_q max_z q · loss[:, z]``, over distributions q on the
rows. That is the linear program ``min v`` subject to ``v >= q · loss[:, z]`` for each z, and the
duals of these constraints are the adversary's optimal strategy. Each strategy proves one bound,
namely the other player's best reply to it.

The options change the game as follows.

- With ``regret=True``, each column is first measured from its best entry, over all the rows.
- With ``randomized=False`` the adversary sees the row, so the value is ``min_d max_z loss[d, z]``.
  This is Wald's criterion, and with ``regret=True`` it is Savage's.
- With ``gains=True`` the problem holds the negated gains as its losses. A regret is the same for
  both. A plain value is negated back, and then the learner's strategy proves the *lower* bound.

**A table's minimax risk** is the same value. There nature picks a distribution P over the outcomes,
and a rule sees n draws before it picks a decision y: the value is ``inf_rule sup_P E L(y)``. Let v
be the value of the matrix game, with the optimal strategies q and p. The rule that ignores its
sample and plays q loses at most v under every P. If P is p, then every decision loses at least v,
whatever was seen. What data can reduce is the *excess* risk, which is `statistical.iid`.
"""
