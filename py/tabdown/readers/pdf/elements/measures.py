"""Thresholds that mean the same in every stage. One that a single module needs stands there."""

# Shares of a count.
FEW = 0.2  # the exceptions that a pattern survives
MAJORITY = 0.6  # clearly more than half
MOST = 0.8  # all but a few strays
NEARLY_ALL = 0.9  # all but one in ten

# In points.
ALIGNED = 1.0  # edges set to one margin differ by rounding and by the shapes of letters
NEARLY_ALIGNED = 2.0  # the same for centres, rulings and scans, which round twice

# Horizontal distances, in ems.
INDENT = 0.55  # more than a hanging quote, less than any indent
TAB = 3.0  # wider than the spaces of any justified line

# From baseline to baseline, in ems.
OVERLAPPING = 0.85  # closer lines cannot stand one below the other
TIGHT_PITCH = 1.6  # single spacing stays below it, and padded rows of a table above
DOUBLE_PITCH = 2.7  # double spacing, or one blank line

# Ratios of font sizes.
SAME_SIZE = 0.04  # the difference that scaling and rounding make
SMALLER = 0.96  # a step down, as of notes beside body text
LARGER = 1.09  # a step up, as from 11 to 12 points
DISPLAY = 1.3  # so much larger that no running text is set in it

MID_LETTER = 0.3  # ems above the baseline: the height at which a ruling would cross a word
