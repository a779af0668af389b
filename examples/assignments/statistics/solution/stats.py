import sys

from marks_file import read_marks


def require_some(numbers: list[float]) -> None:
    if not numbers:
        raise ValueError("there are no numbers")


def mean(numbers: list[float]) -> float:
    require_some(numbers)
    return sum(numbers) / len(numbers)


def median(numbers: list[float]) -> float:
    require_some(numbers)
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return mean(ordered[middle - 1:middle + 1])


def mode(numbers: list[float]) -> float:
    require_some(numbers)
    return max(sorted(numbers), key=numbers.count)


def ask_for_count() -> int:
    while True:
        try:
            return int(input("How many numbers? "))
        except ValueError:
            print("That is not a whole number.")


def talk() -> None:
    count = ask_for_count()
    numbers = [float(word) for word in input("The numbers: ").split()[:count]]
    print("Mean:", mean(numbers))
    print("Median:", median(numbers))


def summarise(source: str, target: str) -> None:
    with open(target, "w") as file:
        for name, marks in read_marks(source):
            print(f"{name},{mean(marks):.1f},{median(marks):.1f}", file=file)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        summarise(sys.argv[1], sys.argv[2])
    else:
        talk()
