import sys

from marks_file import read_marks


def mean(numbers):
    pass


def median(numbers):
    pass


def mode(numbers):
    pass


if __name__ == "__main__":
    pass  # With two arguments in sys.argv, summarise a file. With none, ask for numbers.
