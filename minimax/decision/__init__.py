"""Statistical decision theory: Wald's minimax risk.

Nature picks a parameter theta, and the data X are drawn from a distribution that depends on it. A
*rule* maps the data to an action. The least worst-case expected loss is

    minimax risk = inf_rule sup_theta  E loss(rule(X), theta).

Any prior over theta bounds it from below, by its Bayes risk. With no data it is a matrix game.

**Read** `matrix` **first**, and then `finite`. ::

    rules       what the methods share: a rule as a table of plays, one for each count
    matrix      no data, or data that cannot help: one linear program, solved exactly
    finite      finitely many parameters: an exact linear program
    rates       tests and trials, whose parameters are rates in a box: a double oracle
    estimation  the action is a point too: square and absolute loss
    bayes       the Bayes risk of a user's own prior
"""
