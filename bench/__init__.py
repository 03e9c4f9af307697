"""Benchmarks, run from the checkout's root: python -m bench.speed, python -m bench.scaling."""

import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "py"
sys.path.insert(0, str(SOURCE))
