def choose_guess(history: list[tuple[str, tuple[int, int]]]) -> str:
    ultimo, _ = history[-1]
    return ultimo[1:] + ultimo[0]
