import doctest

from support.npm import ROOT


def test_the_examples_in_the_roll_page_hold():
    page = (ROOT / "docs" / "roll.md").read_text("utf-8").replace("\n```\n", "\n\n")
    examples = doctest.DocTestParser().get_doctest(page, {}, "roll.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed
