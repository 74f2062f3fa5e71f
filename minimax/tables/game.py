"""From a grid to a game's numbers and labels, or to a refusal whose advice is known to work."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TypeVar

from minimax.base.errors import InputError, Message
from minimax.base.frames import Frame
from minimax.core.display import count
from minimax.core.gains import holds_gains
from minimax.tables.cells import is_money, numbers
from minimax.tables.grid import Grid, Sheet
from minimax.tables.layout import lay_out
from minimax.tables.options import Advice, Doubt, Options
from minimax.tables.summaries import select
from minimax.tables.surroundings import blocks

Result = TypeVar("Result")

_MOST_NAMED = 6  # of the things that were left out, and of the ranges that a refusal offers


def read_game(grid: Grid, options: Options, gains: object) -> tuple[Frame, bool]:
    """The table with a row for each decision, and whether it holds gains."""

    def read(options: Options) -> tuple[Sheet, Frame]:
        sheet = select(lay_out(grid, options), options)
        rows, down, across = numbers(sheet), list(sheet.rows.labels), list(sheet.columns.labels)
        if options.transpose:
            return sheet, Frame([list(column) for column in zip(*rows)], across, down)
        return sheet, Frame(rows, down, across)

    sheet, table = with_working_advice(read, grid, options)
    gains = holds_gains(gains, grid.name, sheet.grid.titles, sheet.grid.nearby, is_money(sheet))
    size = f"{count(len(table.index), 'decision')} and {count(len(table.columns), 'outcome')}"
    report(sheet, f"{size}, as {'gains' if gains else 'losses'}")
    return table, gains


def with_working_advice(read: Callable[[Options], Result], grid: Grid, options: Options) -> Result:
    """The result of `read`. If that refuses, each reading is tried before it is offered.

    A reading that fails is not offered. One that leads to a further doubt with a single answer is
    offered together with that answer.
    """
    try:
        return read(options)
    except InputError as error:
        refusal = error if isinstance(error, Doubt) else Doubt(error.message)
    areas = blocks(grid)[:_MOST_NAMED] if options.cells is None else []
    offered = dict(refusal.readings)
    offered.update({f"if the table is {area} alone": {"cells": area} for area in areas})

    questions = [refusal.question]
    working: dict[str, Advice] = {}
    failures = []
    for meaning, advice in offered.items():
        if (advised := Options(**{**vars(options), **advice})) == options:
            continue
        try:
            with_working_advice(read, grid, advised)
        except InputError as further:
            answers = list(further.readings.values()) if isinstance(further, Doubt) else []
            if all("cells" in answer for answer in answers):
                failures.append(further)
                continue
            if isinstance(further, Doubt) and len(answers) == 1 and meaning in refusal.readings:
                questions.append(" Also, " + further.question.removeprefix(grid.name + ": "))
                advice = advice | answers[0]
        working[meaning] = advice
    if working:
        raise Doubt(Message(*dict.fromkeys(questions)), working)
    # Every reading fails, so the flaw that stops the first is the one to mend.
    raise failures[0] if refusal.readings and failures else InputError(refusal.question)


def report(sheet: Sheet, content: str) -> None:
    """Log what was understood. If something was left out, Python shows that by default."""
    grid = sheet.grid
    parts = [f"Read {grid.name}: {content}", *(x for note in grid.notes for x in (", ", note))]
    if grid.left_out:
        more = len(grid.left_out) - _MOST_NAMED
        named = [*grid.left_out[:_MOST_NAMED], *[f"and {more:,} more"] * (more > 0)]
        parts.append(f". Left out: {', '.join(named)}")
    level = logging.WARNING if grid.left_out else logging.INFO
    logging.getLogger("minimax").log(level, Message(*parts, "."))
