import doctest
import re
from pathlib import Path

import draughtsman

PAGE = Path(__file__).resolve().parents[3] / "docs/python.md"


def test_the_examples_do_what_the_manual_says():
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE.read_text(), re.DOTALL))
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, PAGE.name, None, 0))
    assert failed == 0 and tried > 20


def test_the_example_in_the_docstring():
    assert tuple(doctest.testmod(draughtsman)) == (0, 2)
