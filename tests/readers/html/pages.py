"""Converts HTML for the tests."""

import tabdown


def convert(html, **options):
    return tabdown.convert(html.encode(), name="page.html", **options)


def markdown(html, **options):
    return convert(html, **options).markdown.strip()


def blocks(html, **options):
    return convert(html, **options).document.blocks
