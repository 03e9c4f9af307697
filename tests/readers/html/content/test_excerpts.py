import pytest

from tests.readers.html.content.test_selection import PROSE, links
from tests.readers.html.pages import convert, markdown

WRAPPERS = {
    "linux": "{}",
    "macos": "<meta charset='utf-8'>{}",
    "windows": "<html>\r\n<body>\r\n<!--StartFragment-->{}<!--EndFragment-->\r\n</body>\r\n</html>",
}
STORY = f"<h1>Title</h1><p>{PROSE}</p><p>{PROSE * 2}</p>"
MENU = f"<ul>{links('Clutter', 8)}</ul>"
wrapped = pytest.mark.parametrize("wrapper", WRAPPERS.values(), ids=WRAPPERS)


@wrapped
@pytest.mark.parametrize(
    "copy",
    [
        f"<nav>{MENU}</nav><div>{STORY}</div><footer>Clutter, all rights reserved.</footer>",
        f"<nav>{MENU}</nav><main>{STORY}</main>",
        f"<div class=topbar>{MENU}</div><div class=article>{STORY}</div><div class=bottom>{MENU}",
        f"<header>{MENU * 4}</header><div>{STORY}</div>",
    ],
)
def test_a_copy_of_a_whole_page_loses_its_site(wrapper, copy):
    assert markdown(wrapper.format(copy)) == markdown(STORY)


@wrapped
@pytest.mark.parametrize(
    "passage",
    [
        f"<main>{STORY}<aside>Aside</aside><ul class=share>{links('Share', 3)}</ul></main>",
        f"<nav class=breadcrumb>{links('Section', 3)}</nav>{STORY}",
        f"{STORY}<h2>Related stories</h2><ul>{links('Story', 40)}</ul><footer>Signed</footer>",
        f"<ul>{links('Source', 40)}</ul>",
    ],
)
def test_a_selected_passage_loses_nothing(wrapper, passage):
    result = convert(wrapper.format(passage))
    assert result.markdown == convert(passage, whole_page=True).markdown
    assert not result.notices
