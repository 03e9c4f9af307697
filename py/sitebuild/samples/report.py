# mypy: disable-error-code="import-untyped"
"""A three-page report, with no tags or bookmarks: its structure shows only in its layout."""

import io
from typing import Any

from reportlab import platypus
from reportlab.lib.pagesizes import A5
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Frame, FrameBreak, NextPageTemplate, PageBreak, Paragraph

PUBLISHER, TITLE = "Saltmere Harbour Trust", "A year of the electric ferry"
WIDTH, HEIGHT = A5
MARGIN, GUTTER, TEAL = 44, 18, "#0f5d6b"
TEXT_WIDTH, TEXT_TOP, TEXT_BOTTOM = WIDTH - 2 * MARGIN, HEIGHT - 56, 52
COLUMN_TOP, COLUMN_BOTTOM = TEXT_TOP - 70, 180

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10.5, leading=14, spaceAfter=7)
ITEM = ParagraphStyle("item", BODY, leftIndent=18, bulletIndent=5, spaceAfter=3)
NOTE = ParagraphStyle("note", BODY, fontSize=8, leading=10)
HEADING = ParagraphStyle("heading", BODY, fontName="Helvetica-Bold", textColor=TEAL, spaceBefore=12)
H1 = ParagraphStyle("h1", HEADING, fontSize=23, leading=32)
H2 = ParagraphStyle("h2", HEADING, fontSize=15, leading=18)
H3 = ParagraphStyle("h3", HEADING, fontSize=12, leading=14)

FIGURES = (
    ("Quarter", "Crossings", "Passengers", "Energy (MWh)", "On time"),
    ("January to March", "2,140", "38,500", "66", "94%"),
    ("April to June", "2,610", "61,200", "72", "97%"),
    ("July to September", "2,880", "84,900", "78", "96%"),
    ("October to December", "2,230", "41,400", "68", "95%"),
)


def report() -> bytes:
    output = io.BytesIO()
    column = (TEXT_WIDTH - GUTTER) / 2
    layouts = {
        "footnoted": [_frame(bottom=TEXT_BOTTOM + 36), _frame(top=TEXT_BOTTOM + 28)],
        "columns": [
            _frame(bottom=COLUMN_TOP),
            _frame(width=column, top=COLUMN_TOP, bottom=COLUMN_BOTTOM),
            _frame(
                left=MARGIN + column + GUTTER, width=column, top=COLUMN_TOP, bottom=COLUMN_BOTTOM
            ),
        ],
        "plain": [_frame()],
    }
    templates = [platypus.PageTemplate(*layout, onPage=_furniture) for layout in layouts.items()]
    document = platypus.BaseDocTemplate(
        output, pagesize=A5, pageTemplates=templates, title=TITLE, author=PUBLISHER, invariant=True
    )
    document.build([*_summary(), *_operation(), *_results()])
    return output.getvalue()


def _frame(
    left: float = MARGIN,
    width: float = TEXT_WIDTH,
    top: float = TEXT_TOP,
    bottom: float = TEXT_BOTTOM,
) -> Any:
    return Frame(left, bottom, width, top - bottom, 0, 0, 0, 0)


def _furniture(canvas: Any, document: Any) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.setFillColor("#5b6670")
    canvas.drawString(MARGIN, HEIGHT - 32, PUBLISHER)
    canvas.drawRightString(WIDTH - MARGIN, HEIGHT - 32, "Annual review 2025")
    canvas.drawCentredString(WIDTH / 2, 26, f"Page {document.page} of 3")
    canvas.setStrokeColor(TEAL)
    canvas.line(MARGIN, HEIGHT - 38, WIDTH - MARGIN, HEIGHT - 38)


def _prose(text: str) -> list[Any]:
    return [Paragraph(paragraph, BODY) for paragraph in text.split("\n\n")]


def _summary() -> list[Any]:
    findings = (
        "Energy for one crossing costs 58% less than it did.",
        "Noise on the quay fell from 74 to 59 decibels.",
        "Only eleven sailings were lost to faults, against forty the year before.",
    )
    return [
        Paragraph(TITLE, H1),
        Paragraph("1 Summary", H2),
        *_prose("""In January the Trust replaced its diesel ferry with a battery vessel, the
        <i>Sandpiper</i>. She made 9,860 crossings in her first year and carried <b>226,000
        passengers</b>, more than in any year since the road bridge opened.

        The change has saved about 310 tonnes of carbon dioxide.<super>1</super> It has also
        made the service cheaper to run and more pleasant to live beside:"""),
        *(Paragraph(finding, ITEM, bulletText="•") for finding in findings),
        Paragraph("2 Background", H2),
        *_prose("""A ferry has crossed the estuary since 1811. The route is just over a mile long
        and takes nine minutes, where the journey by road takes thirty-five. Short crossings with
        frequent stops suit batteries well, because the vessel is never far from a charger.

        The old boat needed a new engine and much new plating. The Trust compared three options
        and published <a href="https://harbour.example/options" color="#0b57d0"><u>the full
        study</u></a> before it chose."""),
        FrameBreak(),
        platypus.HRFlowable(width="30%", thickness=0.5, color=TEAL, hAlign="LEFT", spaceAfter=4),
        Paragraph("<super>1</super> Net of the emissions from generating the electricity.", NOTE),
        NextPageTemplate("columns"),
        PageBreak(),
    ]


def _operation() -> list[Any]:
    return [
        Paragraph("3 Running the service", H2),
        *_prose("""The crew kept a log of every crossing. Four subjects came up again and again,
        and each has changed how the service is run."""),
        FrameBreak(),
        Paragraph("3.1 Charging", H3),
        *_prose("""An arm on the north quay connects as soon as the ramp is down. Six minutes of
        charging replace most of what a return trip uses, and a slow charge overnight does the
        rest.

        At the lowest spring tides the arm could not reach its socket. A longer bracket, fitted
        in March, put that right."""),
        Paragraph("3.2 Winter", H3),
        *_prose("""Cold weather raised the energy used on each crossing by about a seventh. Most of
        that went on heating the saloon, and very little on driving the vessel. The crew now warm
        the saloon from the shore supply before the first sailing, and keep the seaward
        doors closed while passengers board at either quay."""),
        Paragraph("3.3 Maintenance", H3),
        *_prose("""The motors have no oil or filters to change. Routine work took nine days, where
        the diesel needed twenty-three, and all of it was done at the Trust's own slip.

        The batteries still hold 98% of their first charge."""),
        Paragraph("3.4 Passengers", H3),
        *_prose("""Nine in ten of those surveyed prefer the new vessel. The commonest request was
        for more room for bicycles. The commonest complaint was that she arrives so quietly that
        people in the café miss her."""),
        NextPageTemplate("plain"),
        PageBreak(),
    ]


def _results() -> list[Any]:
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 8.5),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 8.5),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("ROWBACKGROUNDS", (0, 0), (-1, 0), ["#dcedf0"]),
        ("LINEBELOW", (0, 0), (-1, -1), 0.5, TEAL),
    ]
    steps = (
        "Add a late sailing on Fridays and Saturdays from May.",
        "Fit racks for twelve more bicycles on the fore deck.",
        "Put solar panels on the waiting room, to supply a tenth of the energy.",
        "Ring a bell on arrival.",
    )
    return [
        Paragraph("4 Results", H2),
        *_prose("Summer brought the most passengers, and spring the best timekeeping."),
        platypus.Table(FIGURES, [98, 54, 60, 72, 47], style=style, spaceBefore=4, spaceAfter=12),
        *_prose("A sailing counts as on time if it leaves within two minutes of the timetable."),
        Paragraph("5 Next year", H2),
        *_prose("The savings allow the Trust to freeze fares and to do four things:"),
        *(Paragraph(step, ITEM, bulletText=f"{number}.") for number, step in enumerate(steps, 1)),
    ]
