"""A first course's exercises."""
EDITION = 0


def divisor(first: int, second: int) -> int:
    while second:
        first, second = second, first % second
    return first


def digits(number: int) -> int:
    return sum(int(digit) for digit in str(number))


def primes(limit: int) -> int:
    crossed: set[int] = set()
    count = 0
    for number in range(2, limit + 1):
        if number not in crossed:
            count += 1
            crossed.update(range(number, limit + 1, number))
    return count


def steps(number: int) -> int:
    count = 0
    while number > 1:
        number = 3 * number + 1 if number % 2 else number // 2
        count += 1
    return count


def words(text: str) -> int:
    return len(set(text.split()))
