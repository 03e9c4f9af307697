"""A memo whose clause numbers are automatic, and which still holds a tracked change."""

from sitebuild.samples import word
from sitebuild.samples.word import bold, clause, heading, paragraph, run

REVISION = 'w:author="Finance" w:date="2026-03-02T09:00:00Z"'
TEN_BECOMES_FOURTEEN = (
    f'<w:del w:id="101" {REVISION}><w:r><w:delText>ten</w:delText></w:r></w:del>'
    f'<w:ins w:id="102" {REVISION}>{run("fourteen")}</w:ins>'
)


def memo() -> bytes:
    body = [
        heading("Memo: borrowing field equipment", 1),
        paragraph(bold("To: "), run("All staff, Marram Coast Survey")),
        paragraph(bold("From: "), run("Operations")),
        paragraph(bold("Date: "), run("2 March 2026")),
        heading("Why the rules are changing", 2),
        paragraph(
            run("Last season, crews lost "),
            bold("nineteen working days"),
            run(" waiting for equipment that was lying unused in another van."),
            word.footnote_mark(1),
            run(" From 1 April, everything is lent through the "),
            word.link("booking calendar"),
            run("."),
        ),
        heading("Borrowing", 2),
        clause(run("Book each item at least two working days ahead.")),
        clause(run("A loan lasts up to "), TEN_BECOMES_FOURTEEN, run(" days.")),
        clause(run("Before leaving the store, the borrower:")),
        clause(run("checks the item against its packing list;"), level=1),
        clause(run("notes any damage on the loan card."), level=1),
        heading("Returning", 2),
        clause(run("Rinse off salt and sand, and charge the batteries.")),
        clause(run("Report a fault "), run("on the day", "<w:i/>"), run(" that you find it.")),
        heading("What can be borrowed", 2),
        word.table(
            ("Item", "In stock", "Training", "Daily charge"),
            ("Satellite receiver", "6", "Half a day", "£18"),
            ("Survey drone", "2", "Two days", "£45"),
            ("Sediment corer", "4", "None", "£6"),
        ),
        paragraph(run("Charges go to the project named in the booking.")),
    ]
    footnotes = ["Counted from the timesheets for May to September."]
    return word.word_file(body, footnotes, "https://marram.example/bookings")
