"""Short lists of the largest amounts, for kernels that see each amount once."""

import numpy as np
from numba import njit


@njit(inline="always")
def keep_if_large(names: np.ndarray, amounts: np.ndarray, row: int, name: int, amount: float) -> None:
    """Put an amount in its place in a row that runs from the largest down, if it has one."""
    place = amounts.shape[1] - 1
    if amount > amounts[row, place]:
        while place > 0 and amounts[row, place - 1] < amount:
            names[row, place], amounts[row, place] = names[row, place - 1], amounts[row, place - 1]
            place -= 1
        names[row, place], amounts[row, place] = name, amount


@njit(nogil=True, cache=True)
def largest_givers(links: np.ndarray, amounts: np.ndarray, reach: int, count: int) -> np.ndarray:
    """For each row, the rows whose first `reach` links give it the largest amounts; -1 where there are fewer."""
    givers, largest = np.full((len(links), count), -1, np.int32), np.zeros((len(links), count), np.float32)
    for row in range(len(links)):
        for column in range(reach):
            if links[row, column] >= 0:
                keep_if_large(givers, largest, links[row, column], row, amounts[row, column])
    return givers
