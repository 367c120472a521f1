import itertools
import random
from typing import Optional


class Player:
    def __init__(self, pegs: int, colours: range) -> None:
        self.rows = list(itertools.permutations(colours, pegs))
        self.last = self.rows[0]

    def answer_for(self, row: tuple[int, ...]) -> dict[str, int]:
        black = sum(a == b for a, b in zip(row, self.last))
        return {"white": len(set(row) & set(self.last)) - black, "black": black}

    def make_guess(self, answer: Optional[dict[str, int]]) -> tuple[int, ...]:
        if answer:
            self.rows = [row for row in self.rows if self.answer_for(row) == answer]
        self.last = random.choice(self.rows)
        return self.last
