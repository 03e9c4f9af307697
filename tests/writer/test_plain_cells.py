import random

from tabdown.model import Cell, Document, Table, as_cell
from tabdown.options import Options
from tabdown.writer.markdown import write_markdown


def written(rows):
    return write_markdown(Document([Table(rows)]), Options()).markdown


def test_a_string_is_written_as_the_cell_that_it_stands_for():
    rng = random.Random(1)

    def cell():
        if rng.random() < 0.1:
            return Cell(as_cell("m").blocks, rng.randint(1, 3), rng.randint(1, 3))
        return "".join(rng.choices("a1é -$$#>.(|*_<&\n\xa0", k=rng.randrange(5)))

    for _ in range(500):
        rows = [[cell() for _ in range(rng.randrange(4))] for _ in range(4)]
        assert written(rows) == written([list(map(as_cell, row)) for row in rows])
