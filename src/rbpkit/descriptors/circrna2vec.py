"""Word vectors of overlapping k-mers, learned by Doc2Vec."""

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import Codes
from rbpkit.core.errors import needs_extra
from rbpkit.core.kmers import kmer_numbers

K = 5  # a set of a thousand windows meets nearly every 5-mer, but few 10-mers
DIMENSIONS = 30


class CircRna2Vec:
    """At each position, the vector of the k-mer that starts there; zeros for one never seen."""

    channels = DIMENSIONS

    def __init__(self, vectors: list[list[float]]) -> None:
        self.saved = {"vectors": vectors}
        self._vectors = np.array([*vectors, [0] * DIMENSIONS], np.float32).reshape(4**K + 1, -1)

    @classmethod
    def learn(cls, codes: Codes, seed: int) -> "CircRna2Vec":
        """Learn from training windows, each of them a document."""
        with needs_extra("descriptors"):
            from gensim.models.doc2vec import Doc2Vec, TaggedDocument

        words = [str(number) for number in range(4**K)]
        documents = [
            TaggedDocument([words[number] for number in numbers if number >= 0], [index])
            for index, numbers in enumerate(kmer_numbers(codes, K).tolist())
        ]
        # More than one worker would make the result depend on timing.
        options = {"vector_size": DIMENSIONS, "min_count": 1, "seed": seed % 2**32, "workers": 1}
        learned = Doc2Vec(documents, **options).wv
        vectors = [learned[word] if word in learned else np.zeros(DIMENSIONS) for word in words]
        return cls(np.array(vectors, float).round(5).tolist())

    def __call__(self, codes: Codes) -> NDArray[np.float32]:
        numbers = np.pad(kmer_numbers(codes, K), ((0, 0), (0, K - 1)), constant_values=-1)
        return np.ascontiguousarray(self._vectors[numbers].transpose(0, 2, 1))
