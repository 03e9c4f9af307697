"""The one exception that a conversion raises."""


class ConversionError(Exception):
    """A refusal: a stable kebab-case code, and a sentence naming the cause and what to do."""

    def __init__(self, code: str, message: str, pages: tuple[int, ...] = ()) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.pages = pages  # those that it is about, where that helps to mend it

    def __str__(self) -> str:
        return self.message
