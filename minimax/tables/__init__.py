"""The reader of tables as people keep them. docs/tables.md says what it takes.

A reading is certain, or the user has given it by options, or it is in doubt. A doubt is never
settled by a guess: it is raised as a `Doubt`, which names the options for each reading.

1. `source` turns a file or a DataFrame into a `Grid` of cells, through `delimited`, `workbook` or
   `frames`. `nfg` does so for a Gambit game.
2. `surroundings` takes off the titles and footnotes, and `layout` finds the labels.
3. `summaries` keeps the rows and columns of the game, and `cells` reads their numbers.
4. `game` runs steps 2 and 3, tries each piece of advice, and says what it understood.

`read` builds the problem, and `others` reads signals, classes, distributions and likelihoods.
"""
