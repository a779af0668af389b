import pytest

from stats import mean, median, mode


@pytest.mark.parametrize(
    "numbers, expected", [([2, 4, 9], 5), ([0.1, 0.2], 0.15)], ids=["whole", "fractions"]
)
def test_mean(numbers: list[float], expected: float) -> None:
    assert mean(numbers) == pytest.approx(expected)


def test_mean_of_nothing() -> None:
    with pytest.raises(ValueError):
        mean([])


def test_median_of_an_odd_count() -> None:
    assert median([7, -2, 11, 5, 3]) == 5


def test_median_of_an_even_count() -> None:
    assert median([8, 1, 4, 3]) == 3.5


def test_median_leaves_the_list_alone() -> None:
    numbers: list[float] = [3, 1, 2]
    assert median(numbers) == 2
    assert numbers == [3, 1, 2]


def test_mode() -> None:
    assert mode([4, 9, 1, 9]) == 9


def test_mode_of_a_tie() -> None:
    assert mode([6, 6, 2, 2, 5]) == 2


def test_mode_of_one() -> None:
    assert mode([3]) == 3


def test_mode_of_nothing() -> None:
    with pytest.raises(ValueError):
        mode([])
