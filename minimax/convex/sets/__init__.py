"""A convex set and the losses on it: what the convex methods share.

For the solvers, `minima` bounds one minimum (`families`, for log loss and Brier's loss), with the
set from `domain`, the minorants from `tangents` and the arithmetic of `balls`. `problem` sets them
up for a question, and finds the scale of its losses. The checks have their own `enclosures` and
`formulas`. Both sides use the types in `planes` and the `precision` of balls. `descent` is the step
of the gradient descent learner.
"""
