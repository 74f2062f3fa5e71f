"""What is V^iid exactly? It is a root of a polynomial, whose degree grows quickly with n."""

import minimax as mm

games = {"One bit": mm.problems.prediction(), "Rain costs 3": mm.Problem([[0, 3], [1, 0]])}
for name, game in games.items():
    print(name)
    for n in range(1, 6):
        print(f"  n = {n}: {mm.verify(mm.iid_value(game, n, tol=0))}")

value = mm.iid_value(games["One bit"], 5, tol=0).algebraic
print("\nAt n = 5, one bit's polynomial has the coefficients", value.polynomial)

coin = mm.minimax_risk(mm.problems.estimation("square"), 2, tol=0)
print("Estimating a coin from two tosses, under square loss:", coin.algebraic.latex())
