"""Works out where links and images point."""

import re
from urllib.parse import urljoin

from tabdown.readers.html.tree import Element

_IGNORED_IN_ADDRESS = re.compile(r"[\t\n\r]")
# Lazy loaders keep the real address in one of these, and a placeholder in src.
_IMAGE_SOURCES = ("data-src", "data-lazy-src", "data-original", "src")
_IMAGE_SETS = ("data-srcset", "srcset")


def resolve(base: str, address: str) -> str:
    address = _IGNORED_IN_ADDRESS.sub("", address).strip()
    if not base or address.startswith(("#", "https://", "http://")):
        return address
    try:
        return urljoin(base, address)
    except ValueError:  # Not an address at all, such as "//[".
        return address


def link_address(link: Element, base: str) -> str | None:
    address = link.get("href").strip()
    return resolve(base, address) if address not in ("", "#") else None


def image_address(image: Element, base: str) -> str | None:
    candidates = [image.get(name).strip() for name in _IMAGE_SOURCES]
    candidates += [word.rstrip(",") for name in _IMAGE_SETS for word in image.get(name).split()[:1]]
    address = next((each for each in candidates if each and not each.startswith("data:")), None)
    return resolve(base, address) if address else None
