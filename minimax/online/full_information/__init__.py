"""V^seq with full information, for a finite table or a hypothesis class.

Lecture A's equation (2) writes n V^seq as n nested rounds of ``inf_q sup_z E``. What is left to
play for depends only on the cumulative losses L of the reference class, and adding a constant to L
subtracts it from the value. So a state is the vector g of *gaps* behind the leader, and with r
rounds left

    W_0(g) = 0
    W_r(g) = min_q max_z ( q · loss[:, z] - m + W_{r-1}(g + loss[F, z] - m) ),

where m, the *leader's loss*, is the least entry of ``g + loss[F, z]``. Then V^seq = W_n(0) / n.
Here is that recursion in fractions, for a table in which every decision is a comparator:

>>> import functools
>>> import minimax as mm
>>> loss = [[0, 2, 5], [3, 0, 1], [1, 4, 0]]
>>> @functools.cache
... def W(r, gaps):
...     if r == 0:
...         return 0
...     later = []  # for each outcome z: -m + W_{r-1}(g + loss[F, z] - m)
...     for column in zip(*loss):
...         totals = [gap + cell for gap, cell in zip(gaps, column)]
...         m = min(totals)
...         later.append(-m + W(r - 1, tuple(total - m for total in totals)))
...     payoffs = [[now + rest for now, rest in zip(row, later)] for row in loss]
...     return mm.matrix_game(payoffs, gains=False).exact  # min_q max_z
>>> print(W(3, (0, 0, 0)) / 3, mm.seq_value(mm.Problem(loss), 3))
49832/50653 49832/50653

Past decisions do not enter, so oblivious and adaptive adversaries are equally strong. A
deterministic learner has ``min_d`` for ``min_q``. An improper supervised learner has one q for each
point, so a round is a maximum over points of small games. In a realizable game a hypothesis that
errs is out, and an outcome that would leave none is forbidden. A comparator that can no longer get
ahead is out too, which changes no m and merges many states.

The solver is the same recursion, applied to all the states of a round at once:

==========================  ====================================================================
``g + loss[F, z] - m``      `gaps` moves one state, and `states` lists those of every round
the cache                   `states` numbers them, and `symmetries` finds those that are alike
``later``                   `batches` gathers it for many states, from the last round back
``min_q max_z``             `floats` solves those games with an error bound, and `rounds` exactly
==========================  ====================================================================

`solve` chooses the arithmetic and a cap on the gaps, `size` refuses a game that will not fit, and
`strategies` makes the proof.
"""
