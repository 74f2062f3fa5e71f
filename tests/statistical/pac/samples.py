import minimax as mm

TABLE = mm.Problem([[0, 3, 1], [2, 0, 2], [1, 1, 0]], reference=[0, 1])

SAMPLES = {"pac_agnostic": lambda: mm.pac_value(TABLE, 2, "1/2", realizable=False)}
