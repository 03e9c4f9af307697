"""What the benchmarks share: a browser, the peers, generated documents and tables."""
