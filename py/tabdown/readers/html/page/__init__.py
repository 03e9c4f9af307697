"""From bytes to the tree of what a browser would display."""
