"""The reader of tables as people keep them. docs/tables.md says what it takes.

A file passes through these steps, and what could be read in two ways is refused on the way.

1. `source` opens it, and `delimited` or `workbook` turns it into a `Grid` of text cells.
2. `surroundings` takes off the titles and footnotes, and `layout` finds the labels. That gives a
   `Sheet`. A Gambit game needs neither step: `nfg` gives its `Sheet` directly.
3. `choice` keeps the rows and columns that the user wants.
4. `cells` reads the numbers, and `summaries` finds totals and the like.
5. `read` builds the problem, and says what it understood.
"""
