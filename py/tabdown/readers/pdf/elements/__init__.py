"""The plain data that the layout stages pass on, and the measures that they share."""
