"""Writes the samples and exercises, which are committed: python -m sitebuild.make_samples"""

from sitebuild.project import STATIC, write_tree
from sitebuild.samples.exercises import exercises
from sitebuild.samples.letter import scanned_letter
from sitebuild.samples.memo import memo
from sitebuild.samples.report import report

if __name__ == "__main__":
    samples = {"report.pdf": report(), "scanned-letter.pdf": scanned_letter(), "memo.docx": memo()}
    write_tree(STATIC / "samples", samples)
    write_tree(STATIC / "exercises", exercises())
