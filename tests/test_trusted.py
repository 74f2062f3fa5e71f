"""The page of trusted code is what the checks run."""

import re

from minimax.routes import methods
from tools import trusted


def files_by_method(page):
    sections = page.split("\n## ")[1:]
    return {text.split("`")[1]: set(re.findall(r"`([\w/]+\.py)`", text)) for text in sections}


def test_the_page_lists_what_each_check_runs_and_no_solver():
    ran = files_by_method(trusted.page())
    assert set(ran) == set(methods())
    assert ran == files_by_method(trusted.PAGE.read_text(encoding="utf-8")), "run `make trusted`"
    for name in set().union(*ran.values()):
        assert not name.startswith("numerics/") and not name.endswith(("/solve.py", "/play.py"))
