"""Online learning: V^seq, the least regret per round that a learner can guarantee.

In each of n rounds the learner draws a decision y_t from a distribution q_t of its choice, and the
adversary picks an outcome z_t. Lecture A's equation (2) writes the value as n nested games:

    V^seq = << inf_{q_t} sup_{z_t} E_{y_t ~ q_t} >>_{t = 1..n}
                (1 / n) ( sum_t loss(y_t, z_t) - min_f sum_t loss(f, z_t) ).

The double brackets repeat what they hold once for each round. The comparator f ranges over the
reference class F, and the bracketed difference is the *regret*.

**Read** `full_information` **first.** It turns this formula into a recursion, and runs it.

`questions` says what can be asked, and `minimax.routes` picks the method::

    full_information                the learner sees each outcome: backward induction on the gaps
    all_labellings                  the class of all binary labellings: a closed form
    partial_feedback                the learner sees only a signal: one exact linear program
    partial_feedback_long           long horizons: bounds over the adversary's beliefs
    partial_feedback_deterministic  a learner with no coin, who sees only a signal
    stochastic                      i.i.d. outcomes: a double oracle over their distribution
    other_regrets                   swap regret, tracking, or any regret that is a state machine
    other_regrets_oblivious         those regrets, against an adversary who sees no decision
    geometric                       a game that stops at random: a fixed point

A continuum of decisions is the subject of `minimax.convex`.
"""
