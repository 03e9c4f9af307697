from bench.harness.corpus import Plan
from bench.harness.tabs import Run
from bench.sections.races import race


class ScriptedTab:
    def __init__(self, *runs):
        self.runs = iter(runs)

    def convert(self, path):
        return next(self.runs)


def test_a_failure_is_named_and_left_out_of_the_ratios(tmp_path, capsys):
    paths = [tmp_path / "a.html", tmp_path / "b.html"]
    for path in paths:
        path.write_bytes(bytes(2048))
    tabs = {
        "tabdown": ScriptedTab(*map(Run, (90, 10, 20, 50, 50, 50))),
        "peer": ScriptedTab(*map(Run, (40, 30, 500)), Run(1, error="bad header")),
    }
    race("Pages", tabs, paths, runs=3)
    assert capsys.readouterr().out.splitlines()[5:] == [
        "| a.html | 2 KB | 20 ms | 40 ms (2.00×) |",
        "| b.html | 2 KB | 50 ms | failed |",
        "| **Geometric mean** |  |  | 2.00× |",
        "| **Ratio of total times** |  |  | 2.00× |",
        "",
        "peer failed on b.html: bad header",
    ]


def test_files_are_picked_evenly_by_size(tmp_path):
    paths = [tmp_path / f"{length}.html" for length in range(9, 0, -1)]
    for path in paths:
        path.write_bytes(bytes(int(path.stem)))
    assert [path.stem for path in Plan([], files=3, runs=1).pick(paths)] == ["2", "5", "8"]
    assert len(Plan([], files=20, runs=1).pick(paths)) == 9
