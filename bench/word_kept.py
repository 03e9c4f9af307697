"""Compares the words that tabdown and pandoc keep of each Word file in a folder.

Usage: PYTHONPATH=py python bench/word_kept.py FOLDER   (needs pandoc on PATH)
"""

import argparse
import re
import subprocess
from collections import Counter
from pathlib import Path

import tabdown

WORD = re.compile(r"[^\W_]+")
SHOWN_DIFFERENCES = 12


def pandoc(source: bytes, *arguments: str) -> bytes:
    return subprocess.run(["pandoc", *arguments], input=source, capture_output=True).stdout


def words(markdown: bytes) -> Counter[str]:
    """Both outputs go through one parser, so that markup and addresses do not count."""
    html = pandoc(markdown, "--from=gfm", "--to=html", "--wrap=none", "--mathjax")
    return Counter(WORD.findall(pandoc(html, "--from=html", "--to=plain", "--wrap=none").decode()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = sorted(parser.parse_args().folder.glob("*.docx"))
    total = missing = extra = equal = 0
    for path in files:
        theirs = words(pandoc(path.read_bytes(), "--from=docx", "--to=gfm", "--wrap=none"))
        ours = words(tabdown.convert(path).markdown.encode())
        total += theirs.total()
        missing += (theirs - ours).total()
        extra += (ours - theirs).total()
        equal += ours == theirs
        for label, difference in (("pandoc", theirs - ours), ("tabdown", ours - theirs)):
            if difference:
                sample = " ".join(list(difference.elements())[:SHOWN_DIFFERENCES])
                print(f"{path.name}: {difference.total()} only in {label}: {sample}")
    print(f"{equal} of {len(files)} files have the same words.")
    print(f"Of pandoc's {total:,} words tabdown lacks {missing:,}, and it has {extra:,} more.")


if __name__ == "__main__":
    main()
