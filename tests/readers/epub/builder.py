"""Builds small e-books."""

from urllib.parse import quote

from tests.readers.archives import pack


def epub(chapters, files=None, spine=None, title=""):
    manifest = "".join(f'<item id="{name}" href="{quote(name)}"/>' for name in chapters)
    order = "".join(f'<itemref idref="{name}"/>' for name in spine or chapters)
    head = '<head><title/><link rel="stylesheet" href="book.css"/></head>'
    return pack(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/a.opf"/>'
            "</rootfiles></container>",
            "b/a.opf": '<package xmlns:dc="http://purl.org/dc/elements/1.1/">'
            f"<metadata><dc:title>{title}</dc:title></metadata><manifest>{manifest}</manifest>"
            f"<spine>{order}</spine></package>",
            **{
                f"b/{name}": f"<html>{head}<body>{body}</body></html>"
                for name, body in chapters.items()
            },
            **(files or {}),
        }
    )
