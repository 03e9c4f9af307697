from tabdown.readers.pdf.page import Label
from tests.readers.pdf.stages.plain import PARAGRAPH, TEXT, markdown, page


def test_a_comment_is_a_note_on_the_paragraph_that_it_points_at():
    commented = page(f"{TEXT}\n{TEXT}")
    commented.comments.append(Label("Comment by Ida: Too slow", 100, 252, 160, 262))
    assert markdown(commented) == [PARAGRAPH, PARAGRAPH + "[^1]", "[^1]: Comment by Ida: Too slow"]
