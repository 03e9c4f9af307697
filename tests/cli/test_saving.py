import json
import os

import pytest

from tabdown.cli.saving import Saver
from tabdown.errors import ConversionError
from tests.command import tabdown


@pytest.fixture
def report(tmp_path):
    (tmp_path / "report.txt").write_text("new")
    (tmp_path / "report.md").write_text("by hand")
    return tmp_path / "report.md"


def test_other_content_is_left_alone_and_stops_no_other_file(tmp_path, report):
    (tmp_path / "second.txt").write_text("more")
    done = tabdown("convert", tmp_path, "-o", tmp_path, "--json")
    assert (done.returncode, report.read_text()) == (1, "by hand")
    assert json.loads(done.stdout.splitlines()[0])["error"]["code"] == "output-exists"
    assert "--overwrite" in done.stderr
    assert (tmp_path / "second.md").read_text() == "more\n"


def test_overwrite_replaces_a_file_and_keeps_its_mode(tmp_path, report):
    report.chmod(0o640)
    assert tabdown("convert", tmp_path, "-o", tmp_path, "--overwrite").returncode == 0
    assert (report.read_text(), report.stat().st_mode & 0o777) == ("new\n", 0o640)


@pytest.mark.parametrize("pattern", ["", "*"])
def test_converting_a_folder_into_itself_again_changes_nothing(tmp_path, pattern):
    (tmp_path / "a.txt").write_text("text")
    for _ in range(2):
        assert tabdown("convert", tmp_path / pattern, "-o", tmp_path).returncode == 0
        assert sorted(path.name for path in tmp_path.iterdir()) == ["a.md", "a.txt"]


def test_markdown_that_was_named_is_not_replaced(tmp_path, report):
    done = tabdown("convert", *tmp_path.iterdir(), "-o", tmp_path, "--overwrite")
    assert (done.returncode, report.read_text()) == (1, "by hand")


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_not_replaced_under_another_name(tmp_path, report, link):
    link(report, tmp_path / "other")
    with pytest.raises(ConversionError, match="input"):
        Saver([report], overwrite=True).save(tmp_path / "other", b"new")
    assert report.read_text() == "by hand"


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(ConversionError, match="could not be written"):
        Saver([], overwrite=True).save(tmp_path / "folder", b"new")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
