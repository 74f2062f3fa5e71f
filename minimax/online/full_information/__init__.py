"""V^seq with full information, for a finite table or a hypothesis class.

Lecture A's equation (2) writes n V^seq as n nested rounds of ``inf_q sup_z E``. What is left to
play for depends only on the cumulative losses L of the reference class, and adding a constant to L
subtracts it from the value. So a state is the vector g of *gaps* behind the leader, and with r
rounds left

    W_0(g) = 0
    W_r(g) = min_q max_z ( q · loss[:, z] - m + W_{r-1}(g + loss[F, z] - m) ),

where the *lead* m is the least entry of ``g + loss[F, z]``. Then V^seq = W_n(0) / n.

Past decisions do not enter, so oblivious and adaptive adversaries are equally strong. A
deterministic learner has ``min_d`` for ``min_q``. An improper supervised learner has one q for each
point, so a round is a maximum over points of small games. In a realizable game a hypothesis that
errs is out, and an outcome that would leave none is forbidden.

`gaps` moves one state, `symmetries` finds the states that are alike, `states` lists those of every
round, and `batches` hands them out from the last round back, to `floats` or to the integers of
`rounds`. `solve` chooses the arithmetic and the cap on the gaps, and `strategies` makes the proof.
"""
