"""Reads a file of marks. You need not change this file or hand it in."""

import csv


def read_marks(path: str) -> list[tuple[str, list[float]]]:
    """Return a list of pairs, each with a student's name and a list of marks."""
    with open(path, newline="") as file:
        return [(row[0], [float(mark) for mark in row[1:]]) for row in csv.reader(file) if row]
