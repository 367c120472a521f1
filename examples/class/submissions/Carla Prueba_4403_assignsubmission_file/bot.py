def choose_guess(history: list[tuple[str, tuple[int, int]]]) -> None:
    print("12345")
