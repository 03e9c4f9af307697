"""Recognises pages in the tab, where the models run in other workers and must be awaited."""

from collections.abc import Callable

import numpy as np
import ocr_bridge

from tabdown.ocr.page import read_scan
from tabdown.ocr.pixels import to_grey
from tabdown.ocr.reading import Reading
from tabdown.ocr.recognise import read_alphabet
from tabdown.ocr.scans import Scan, fit_scan
from tabdown.ocr.steps import Floats, Steps, Task
from tabdown.readers import image
from tabdown.readers.image.refusals import damaged
from tabdown.readers.image.tiff_tags import is_tiff
from tabdown.readers.pdf.recognition.scans import scan_pdf_page


async def recognise_page(
    data: bytes, is_pdf: bool, password: str | None, number: int, pulse: Callable[[], None]
) -> Reading:
    """One page to a request, so that stopping loses only one and other work need not wait."""
    alphabet = read_alphabet(await ocr_bridge.start())
    try:
        scan = scan_pdf_page(data, password, number) if is_pdf else await _scan(data, number)
        return await _run(read_scan(scan, alphabet), pulse)
    finally:
        ocr_bridge.rest()


async def _scan(picture: bytes, number: int) -> Scan:
    if is_tiff(picture):
        return image.scan_page(picture, number)
    decoded = await ocr_bridge.decodePicture(picture)
    if not decoded:
        raise damaged()
    rgba = np.empty((decoded.height, decoded.width, 4), np.uint8)
    decoded.pixels.assign_to(rgba.reshape(-1))
    return fit_scan(number, to_grey(rgba))


async def _run(steps: Steps[Reading], on_task: Callable[[], None]) -> Reading:
    try:
        tasks = next(steps)
        while True:
            tasks = steps.send(await _run_tasks(tasks, on_task))
    except StopIteration as end:
        reading: Reading = end.value
        return reading


async def _run_tasks(tasks: list[Task], on_task: Callable[[], None]) -> list[Floats]:
    """The largest start first, so that the workers end together."""
    order = sorted(range(len(tasks)), key=lambda index: -tasks[index].pixels.size)
    running = [
        ocr_bridge.run(model, pixels.tobytes(), *pixels.shape)
        for model, pixels in (tasks[index] for index in order)
    ]
    outputs = {}
    for index, output in zip(order, running, strict=True):
        outputs[index] = np.frombuffer((await output).to_bytes(), np.float32)
        on_task()
    return [outputs[index] for index in range(len(tasks))]
