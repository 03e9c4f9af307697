import pickle

import pytest

from tabdown.options import Options
from tabdown.readers.pdf.extract.pages import extract
from tabdown.readers.pdf.stages import STAGES, start_draft
from tests.golden.renew import GOLDEN, SOURCES


def contents(draft):
    """Lines and cells as text with its places: what is only cached does not count."""
    return repr(draft._replace(beat=None)), pickle.dumps([sheet.page for sheet in draft.sheets])


@pytest.mark.parametrize("name", SOURCES)
def test_no_stage_changes_what_it_is_given(name):
    pages = extract((GOLDEN / f"{name}.pdf").read_bytes(), Options(), lambda *_: None).pages
    draft = start_draft(pages, Options(), lambda *_: None)
    for stage in STAGES:
        before = contents(draft)
        result = stage(draft)
        assert contents(draft) == before
        draft = result
    assert draft.blocks
