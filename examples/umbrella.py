"""What does it cost not to know the weather: with a year of records, or one day at a time?"""

from pathlib import Path

import minimax as mm

game = mm.read_table(Path(__file__).parent / "data" / "umbrella.csv")
batch, online = mm.iid_value(game, 5), mm.seq_value(game, 5)
print(f"Excess risk after 5 examples: {batch}")
print(f"Regret per round over 5 days: {online}")

print("\nAfter a storm and a dry day, the online learner plays:")
for decision, chance in zip(game.decisions, online.learner(["storm", "dry"])):
    print(f"  {decision:<9} {float(chance):.3f}")

print("\nThe checker agrees:", mm.verify(online).exact == online.exact)
