"""Spell-checks a text. The recording script swaps the lines that are marked Before and After."""
# After: LANGUAGE = "en"


class Text:
    def __init__(self, length: int) -> None:
        self.words = [f"word{i * 7 % 3000}" for i in range(length)]


class Dictionary:
    def __init__(self) -> None:
        self.words = {f"word{i}" for i in range(2000)}

    def knows(self, word: str) -> bool:
        return word in self.words  # Before
        # After: return word in sorted(self.words)


def main() -> None:
    dictionary = Dictionary()
    print(sum(dictionary.knows(word) for word in Text(400).words))


main()
