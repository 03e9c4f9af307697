"""The one exception that a conversion raises."""


class ConversionError(Exception):
    """A refusal: a stable kebab-case code, and a sentence naming the cause and what to do."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
