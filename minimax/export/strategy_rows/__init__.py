"""A solution's strategies as tables. They need nothing of a game but its `Strategies`.

`walks` visits each state at which a player acts, and `names` and `states` put plays and states into
words. From those, `rows` makes data for a program, and `sheets` makes tables for a person,
with the cutoffs of `trials`.
"""

from minimax.core.columns import STATE_COLUMNS
from minimax.export.strategy_rows.rows import Row, rows
from minimax.export.strategy_rows.sheets import Sheet, html, sheets

__all__ = ["STATE_COLUMNS", "Row", "Sheet", "html", "rows", "sheets"]
