import hashlib
import random

import pytest
import tiktoken
import tiktoken.load
from tiktoken_ext import openai_public

from tabdown.tokens import ENCODINGS, VOCABULARIES, count_tokens
from tests.scripts import AWKWARD_TEXTS


@pytest.mark.parametrize("name", ENCODINGS)
def test_counts_equal_those_of_tiktokens_own_definition(name, monkeypatch):
    def shipped(address, expected_hash):
        content = (VOCABULARIES / f"{name}.tiktoken").read_bytes()
        assert hashlib.sha256(content).hexdigest() == expected_hash
        return content

    monkeypatch.setattr(tiktoken.load, "read_file_cached", shipped)
    official = tiktoken.Encoding(**getattr(openai_public, name)())
    chance = random.Random(0)
    letters = "".join(AWKWARD_TEXTS[:-2]) + " \n" * 30
    mixtures = ["".join(chance.choices(letters, k=40)) for _ in range(500)]
    for text in AWKWARD_TEXTS + mixtures:
        assert count_tokens(text, name) == len(official.encode_ordinary(text)), text


def test_a_million_spaces_do_not_overflow_the_tokenizer():
    assert count_tokens(" " * 1_280_001 + "a") == 10_001
