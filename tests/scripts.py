"""Text that tokenizers are known to disagree on."""

AWKWARD_TEXTS = [
    "Plain English, isn't it? THEY'RE sure it's 1234567 miles.\n\n\n  Indented\tline  \r\n",
    "Größe, crème brûlée, Việt Nam, İstanbul, ǅ, ſ, e\u0301",
    "Привет, мир. Γειά σου. שלום עולם. مرحبا بالعالم ١٢٣٤",
    "नमस्ते दुनिया। สวัสดีชาวโลก ကမ္ဘာ ሰላም",
    "你好，世界。こんにちは、カタカナ。안녕하세요 𠮷",
    "👨‍👩‍👧 🇫🇷 👍🏽 ❤️ 🫩",
    "<|endoftext|> <|endofprompt|> <|fim_prefix|> <|im_start|>",
    "a\u00a0b\u2003c\u200bd\u0085e\ufefff\u2028g",
    "def f(x):\n        return x/2  //\n/ ```\n" + " " * 700 + "end" + " " * 300,
    "a" * 3000 + "=" * 500,
]
