"""What the page asks of Python. Only the worker in the tab uses this."""
