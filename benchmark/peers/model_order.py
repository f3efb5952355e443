"""Exercise 3.3 in Python, for the graders that take no Rust."""

import numpy as np


def design_matrix(x: list[float], order: int) -> np.ndarray:
    return np.vander(x, order + 1, increasing=True)


def least_squares(x: np.ndarray, y: list[float]) -> np.ndarray:
    return np.linalg.solve(x.T @ x, x.T @ y)


def leave_one_out(x: list[float], y: list[float], order: int) -> float:
    def miss(i: int) -> float:
        theta = least_squares(design_matrix(x[:i] + x[i + 1 :], order), y[:i] + y[i + 1 :])
        return abs((design_matrix([x[i]], order) @ theta)[0] - y[i])

    return float(np.mean([miss(i) for i in range(len(x))]))
