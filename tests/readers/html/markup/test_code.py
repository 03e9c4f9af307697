import pytest

from tabdown.model import CodeBlock
from tests.readers.html.pages import blocks

LINES = "a\n  b"


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ("<pre>\na\n  b\n</pre>", ""),
        ('<pre><code class="hljs language-C++">a\n  b</code></pre>', "c++"),
        ('<pre class="brush: sql; gutter: true">a<br>&nbsp; b</pre>', "sql"),
        ('<div class="highlight-python"><div><pre>a\n  b</pre></div></div>', "python"),
        ('<div class="highlight-default"><pre>a\n  b</pre></div>', ""),
        ('<pre data-lang="go"><button>Copy</button><div>a</div><div>  b</div></pre>', "go"),
        ('<pre><span class="line">a</span><span class="line">  b</span></pre>', ""),
        ('<pre><span class="line">a</span>\n<span class="line">  b</span></pre>', ""),
        ('<pre><div class="token-line">a<br></div><div class="token-line">  b<br></div></pre>', ""),
        ('<pre><span class="linenos">1</span>a\n<span class="linenos">2</span>  b</pre>', ""),
        ('<pre class="line-numbers"><code class="line-numbers">a\n  b</code></pre>', ""),
        ("<table><tr><td><pre>1\n2</pre><td><pre class=lang-js>a\n  b</pre></table>", "js"),
        (
            '<table><tr><td class="blob-num"><td class="blob-code">a'
            '<tr><td class="blob-num"><td class="blob-code">  b</table>',
            "",
        ),
        ('<div style="font-family:Menlo;white-space:pre"><div>a</div><div>  b</div></div>', ""),
        ('<div><div>JS</div><pre class="brush: js">a\n  b</pre></div>', "js"),
        ("<code>a<br>&nbsp;&nbsp;b</code>", ""),
    ],
)
def test_lines_and_language(html, language):
    assert blocks(html) == [CodeBlock(LINES, language)]


def test_empty_lines_survive():
    html = '<pre><span class="line">a</span><span class="line"></span><span class="line">b</span>'
    assert blocks(html) == [CodeBlock("a\n\nb")]
