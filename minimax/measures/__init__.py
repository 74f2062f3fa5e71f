"""Measures of how hard a class or a game is to learn.

Lecture A ends by asking how to measure the expressiveness of a class. For a finite set G of
functions, and independent fair signs ε_t, the *Rademacher complexity* of the points z_1, ..., z_n
is how well the best function follows pure noise:

    Rad = (1/n) E max_g sum_t ε_t g(z_t).

Rad^worst is its largest value on a sample, Rad^iid its largest mean under a distribution, and
Rad^seq its largest value when z_t may depend on the earlier signs. For the comparators' losses,

    V^iid <= 2 Rad^iid <= 2 Rad^worst <= 2 Rad^seq,        V^seq <= 2 Rad^seq.

``rademacher/``              Rad of samples and of distributions: read this first
``sequential_rademacher/``   Rad^seq, by backward induction
``functions``                a table or a class as a set of functions
``bounds``                   the textbook's bounds on the complexities

The other measures count what a class can do, and are searches over sets of hypotheses.

``dimensions``       VC, Littlestone, fat-shattering, Natarajan and DS
``growth``           growth functions and covering numbers
``splits``           sets of hypotheses as bit masks, and how a point splits them
``shattering``       the searches for shattered sets
``trees``            the searches for shattered trees
``colouring``        the fewest colours of a graph, for covering numbers

``classification`` gives the rate of a game with partial feedback.
"""
