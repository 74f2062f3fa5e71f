"""A matrix game, which is played once. The learner picks a row, and the adversary a column.

With a table of losses the value is ``min_q max_z q · loss[:, z]``, over distributions q on the
rows. That is the linear program ``min v`` subject to ``v >= q · loss[:, z]`` for each z, and the
duals of these constraints are the adversary's optimal strategy. Each strategy proves one bound,
namely the other player's best reply to it.

The options change the game as follows.

``regret=True``       Each column is first measured from its best entry, over all the rows.
``randomized=False``  The adversary sees the row, so the value is ``min_d max_z loss[d, z]``. This
                      is Wald's criterion, and with ``regret=True`` it is Savage's.
``gains=True``        The problem holds the negated gains as its losses. A regret is the same for
                      both. A plain value is negated back, to the gain that can be guaranteed, and
                      then it is the learner's strategy that proves the *lower* bound.
"""
