"""The minimax risk of a `DecisionProblem`, and the worst risk of a user's rule in one.

**Definition.** Nature picks one of finitely many parameters θ. A rule sees the counts x of n
independent observations, whose chance is P_θ(x), and takes action a with chance q[x, a]. Then

    R(q, θ) = sum_x P_θ(x) sum_a q[x, a] loss[a][θ],        value = min_q max_θ R(q, θ).

With ``regret``, the least loss at θ is first subtracted from the others.

**Method.** The risk is linear in q, so the value is that of one linear program with a row for each
parameter. Its duals are a prior w. `decision_rules.exact` solves it in fractions, with the counts
in groups, so that the program stays small even where they are many.

**Why it is right.** No rule's worst risk is below its mean under w, and no rule's mean is below

    sum_x min_a sum_θ w[θ] P_θ(x) loss[a][θ],

the Bayes risk. The rule's largest risk is an upper bound, and by duality the two meet. For a user's
rule, R is computed at every parameter.

**Source.** This is Wald's minimax risk. Lecture A's V^iid is the case in which θ is a distribution.
"""
