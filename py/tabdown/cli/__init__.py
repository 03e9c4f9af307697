"""The tabdown command."""
