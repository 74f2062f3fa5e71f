"""The worst chance that a user's learner fails, in the PAC model of `statistical.pac`.

The learner outputs a whole labelling y, or a row of a table, which *fails* under P if its risk is
above epsilon or, in the agnostic model, its excess risk is. With q(h) for the mean play over the
samples that have the histogram h, the chance of failure is

    sum over h of  Pr[h] · sum over the y that fail under P of  q(h)[y].

The simplex is cut into pieces, inside each of which the same outputs fail, so that this is a
polynomial there. Its value at a point is a lower bound, and its Bernstein coefficients give an
upper bound, as for the optimal learner. The supremum is usually a limit that no P attains.
"""
