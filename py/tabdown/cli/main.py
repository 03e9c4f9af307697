"""The command's entry point. It imports nothing until it can answer Ctrl-C."""

INTERRUPTED = 130  # what a shell reports for Ctrl-C


def main(argv: list[str] | None = None) -> int:
    try:
        from tabdown.cli.commands import run_command

        return run_command(argv)
    except KeyboardInterrupt:
        return INTERRUPTED
