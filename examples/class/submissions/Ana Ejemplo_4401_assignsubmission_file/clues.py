import itertools
import operator

CODES = ["".join(digits) for digits in itertools.permutations("123456789", 5)]


def clue(secret: str, guess: str) -> tuple[int, int]:
    muertos = sum(map(operator.eq, secret, guess))
    return sum(map(secret.__contains__, guess)) - muertos, muertos
