"""Files that a program placed in the document for Word to import when it first opens it."""

from xml.etree.ElementTree import Element

from tabdown.model import Block
from tabdown.readers.docx.context import Context
from tabdown.readers.losses import Loss
from tabdown.readers.ooxml.markup import R
from tabdown.readers.ooxml.package import Part

UNREAD_IMPORT = Loss(
    "imported-files",
    "imported file",
    "Left out {} that Word merges in on opening; open the document in Word and save it again.",
)


def read_import(context: Context, part: Part, reference: Element) -> list[Block]:
    # Imported here, because few documents need them and they are slow to load.
    from email import message_from_bytes

    from tabdown.readers import html, text

    name = part.follow(reference.get(R + "id")).name.lower()
    limits = context.options.limits
    source = None
    if name.endswith((".htm", ".html", ".xhtml")):
        source = html.decode_html(part.archive.read(name), limits)
    elif name.endswith((".mht", ".mhtml")):
        for each in message_from_bytes(part.archive.read(name)).walk():
            page = each.get_content_type() == "text/html" and each.get_payload(decode=True)
            if source is None and isinstance(page, bytes):
                source = html.decode_html(page, limits)
    elif name.endswith(".txt") and (content := part.archive.read(name)):
        context.characters += len(content)
        return text.read(content, context.options, context.progress).blocks
    if not source:
        context.losses.add(UNREAD_IMPORT)
        return []
    context.characters += len(source)
    context.report()
    return html.to_blocks([html.parse_page(source)])
