"""Makes harder scans: rasterises and degrades first pages of digital PDFs, beside their text.

    python -m bench.ocr_corpus PDF_FOLDER OUTPUT_FOLDER [--skip N]

Takes every fourth PDF, after skipping N. The true text is the page's own text layer.
"""

import argparse
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter


class Damage(NamedTuple):
    dpi: int
    degrees: float
    blur: float  # in pixels
    noise: float  # in grey levels
    quality: int  # of the JPEG


DAMAGES = (
    Damage(200, 2.5, 0.9, 12, 35),
    Damage(150, -1.2, 0.6, 8, 50),
    Damage(200, 180.7, 0.8, 10, 40),
    Damage(300, -6, 1.4, 16, 30),
    Damage(170, 268.5, 0.7, 10, 40),
)
INK, PAPER, SHADOW = 50, 235, 0.3


def degrade(page: pypdfium2.PdfPage, damage: Damage, seed: int) -> bytes:
    picture = page.render(damage.dpi / 72, grayscale=True).to_pil()
    picture = picture.rotate(damage.degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    grey = np.asarray(picture.filter(ImageFilter.GaussianBlur(damage.blur))) / 255
    light = 1 - SHADOW * np.linspace(1, 0, grey.shape[1]) ** 3
    noise = np.random.default_rng(seed).normal(0, damage.noise, grey.shape)
    scan = Image.fromarray(((INK + grey * (PAPER - INK)) * light + noise).clip(0, 255).astype("B"))
    output = io.BytesIO()
    scan.save(output, "PDF", resolution=damage.dpi, quality=damage.quality)
    return output.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--skip", type=int, default=0)
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    for index, path in enumerate(sorted(arguments.source.glob("*.pdf"))[arguments.skip :: 4]):
        page = pypdfium2.PdfDocument(path)[0]
        target = arguments.output / path.name
        target.write_bytes(degrade(page, DAMAGES[index % len(DAMAGES)], index))
        # PDFium marks a hyphen at a line's end, where it has joined the word.
        text = page.get_textpage().get_text_range().replace("\ufffe", "")
        target.with_suffix(".txt").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
