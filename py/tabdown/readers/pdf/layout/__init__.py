"""Geometry: from the spans of a page to its lines, in reading order."""
