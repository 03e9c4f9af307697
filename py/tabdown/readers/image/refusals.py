"""Why a picture is not read."""

from tabdown.errors import ConversionError

# Decoded, this many take 400 MB. A small file can claim any number.
MAX_MEGAPIXELS = 100


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise damaged()
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise ConversionError(
            "too-large",
            f"This picture has more than the limit of {MAX_MEGAPIXELS} megapixels; "
            "save a smaller copy of it.",
        )


def damaged() -> ConversionError:
    return ConversionError("damaged", "This picture is damaged; save or export it again.")
