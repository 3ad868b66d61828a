"""Roman numerals, in which PokerStars writes a tournament's level."""

HIGHEST = 3999
_NUMERALS = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip


def to_roman(number: int) -> str:
    """For 1 to `HIGHEST`."""
    text = ""
    for numeral, worth in _NUMERALS.items():
        count, number = divmod(number, worth)
        text += numeral * count
    return text


def from_roman(text: str) -> int:
    """0 for text that is not a numeral up to `HIGHEST`."""
    number = 0
    for numeral, worth in _NUMERALS.items():
        while text.startswith(numeral):
            number, text = number + worth, text.removeprefix(numeral)
    return 0 if text or number > HIGHEST else number
