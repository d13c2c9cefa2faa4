"""The pairing matrix as its definition reads: the baseline for speed, and the tests' reference."""

import math

import numpy as np

WEIGHTS = {"AU": 2, "UA": 2, "GC": 3, "CG": 3, "GU": 0.8, "UG": 0.8}


def plain_pairing_matrix(rna):
    length = len(rna)
    matrix = np.zeros((length, length))
    for i in range(length):
        for j in range(length):
            total = 0
            for k in range(30):
                weight = WEIGHTS.get(rna[i - k] + rna[j + k]) if i >= k and j + k < length else None
                if not weight:
                    break
                total += weight * math.exp(-k * k / 2)
            for k in range(1, 30 if total else 1):
                weight = WEIGHTS.get(rna[i + k] + rna[j - k]) if j >= k and i + k < length else None
                if not weight:
                    break
                total += weight * math.exp(-k * k / 2)
            matrix[i, j] = total
    return matrix
