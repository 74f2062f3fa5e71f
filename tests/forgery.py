"""Tampering with a solution, to see that it is rejected."""

from dataclasses import replace

import pytest

import minimax as mm


def forged(solution, /, **fields):
    """The solution with these fields of its proof changed."""
    return replace(solution, _provider=replace(solution._proof, **fields))


def relabelled(solution, /, **fields):
    """The same bounds and proof, for a question with these fields changed."""
    return replace(solution, _question=replace(solution._question, **fields))


def rejects(message, solution, /, **fields):
    """Assert that `verify` refuses the solution once these fields of its proof are changed."""
    with pytest.raises(mm.CertificateError, match=message):
        mm.verify(forged(solution, **fields))
