"""One module or package for each format, with `read(data, options, progress) -> Document`."""
