"""From the displayed tree to the blocks of the document model."""
