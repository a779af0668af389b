"""Draws so many pseudo-random numbers, and prints how often the commonest came."""


def main() -> None:
    draws, state = map(int, input().split())
    counts: dict[int, int] = {}
    for _ in range(draws):
        state = state * 48271 % 2147483647
        counts[state % 10007] = counts.get(state % 10007, 0) + 1
    print(max(counts.values()))


main()
