from tests.readers.archives import chart, points, root
from tests.readers.docx.builder import converted, para, run


def drawn(reference, content):
    body = para(run(f"<w:drawing>{reference}</w:drawing>"))
    return converted(body, links={"g": ("any", "g.xml")}, files={"g.xml": content})


def plotted(content):
    return drawn('<c:chart r:id="g"/>', content).split("\n")[2:]


def test_chart_values_keep_their_rows_dates_and_percentages():
    days = points("cat", [45292, 45293], "d-mmm")
    series = f"<c:ser>{days}{points('val', [None, 0.255], '0.0%')}</c:ser>"
    series += f"<c:ser>{days}{points('val', ['4.4000000000000004'], 'General')}</c:ser>"
    assert plotted(chart(series)) == [
        "| | Series 1 | Series 2 |",
        "| --- | --- | --- |",
        "| 2024-01-01 | | 4.4 |",
        "| 2024-01-02 | 25.5% | |",
    ]


def test_scatter_series_with_their_own_x_values_get_their_own_tables():
    series = "".join(
        f"<c:ser>{points('xVal', [x], 'General')}{points('yVal', [9], 'General')}</c:ser>"
        for x in (1, 2)
    )
    assert [line for line in plotted(chart(series)) if "9" in line] == ["| 1 | 9 |", "| 2 | 9 |"]


def test_outer_categories_repeat_and_typed_labels_are_kept():
    def level(*names):
        entries = (f'<c:pt idx="{n}"><c:v>{name}</c:v></c:pt>' for n, name in enumerate(names))
        return f"<c:lvl>{''.join(entries)}</c:lvl>"

    label = "<c:dLbl><c:tx><a:p><a:r><a:t>Peak</a:t></a:r></a:p></c:tx></c:dLbl>"
    categories = f"<c:cat>{level('Q1', 'Q2')}{level('2024')}</c:cat>"
    lines = plotted(chart(f"<c:ser>{label}{categories}{points('val', [1, 2], 'General')}</c:ser>"))
    assert (lines[0], lines[-1]) == ("Labels: Peak", "| 2024 | Q2 | 2 |")


def test_newer_kinds_of_chart_are_read():
    data = (
        '<cx:data id="0"><cx:strDim><cx:lvl><cx:pt idx="0">Leads</cx:pt></cx:lvl></cx:strDim>'
        '<cx:numDim><cx:lvl formatCode="General"><cx:pt idx="0">50</cx:pt></cx:lvl></cx:numDim>'
        "</cx:data>"
    )
    assert plotted(root("cx:chartSpace", data))[-1] == "| Leads | 50 |"


def test_smart_art_is_an_outline_even_when_its_links_form_a_cycle():
    nodes = '<dgm:pt modelId="doc" type="doc"/>' + "".join(
        f'<dgm:pt modelId="{name}"><dgm:t><a:p><a:r><a:t>{name}</a:t></a:r></a:p></dgm:t></dgm:pt>'
        for name in ("second", "child", "first", "loose")
    )
    tree = (("doc", "second", 1), ("doc", "first", 0), ("first", "child", 0), ("child", "first", 0))
    links = "".join(f'<dgm:cxn srcId="{a}" destId="{b}" srcOrd="{n}"/>' for a, b, n in tree)
    model = root("dgm:dataModel", nodes + links)
    assert drawn('<dgm:relIds r:dm="g"/>', model) == "- first\n  - child\n- second\n- loose"
