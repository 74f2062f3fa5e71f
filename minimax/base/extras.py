"""Imports of optional packages, with an error that names the extra."""

import importlib
from types import ModuleType

from minimax.base.errors import MinimaxError


class MissingExtra(MinimaxError, ImportError):
    """An optional package is not installed."""


def optional(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtra(
            f"This needs {module.partition('.')[0]}, from the extra '{extra}' of "
            f"minimax-learning-games[{extra}]. "
            f'In a clone of the project, run: pip install ".[{extra}]"'
        ) from error
