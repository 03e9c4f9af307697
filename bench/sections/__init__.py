"""One module for each group of tables that bench.speed and bench.scaling print."""
