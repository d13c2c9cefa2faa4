"""The last hidden layer of DNABERT, or of any BERT over k-mers."""

from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import Codes
from rbpkit.core.errors import InputError, needs_extra
from rbpkit.core.kmers import kmer_numbers

with needs_extra("descriptors"):
    import torch
    from transformers import BertModel, BertTokenizer
    from transformers.utils import logging


class DnaBert:
    """At each position, the frozen model's state for the k-mer that starts there."""

    def __init__(self, backbone: str) -> None:
        self.saved = {
            "backbone": str(Path(backbone).resolve()) if Path(backbone).is_dir() else backbone
        }
        tokenizer, self._bert = _load(backbone)
        vocabulary = tokenizer.get_vocab()
        self._k = max((len(word) for word in vocabulary if not word.strip("ACGT")), default=1)
        kmers = ["".join(letters) for letters in product("ACGT", repeat=min(self._k, 8))]
        if self._k > 8 or not all(kmer in vocabulary for kmer in kmers):
            raise InputError(f"{backbone}: its words are not all the k-mers of one length.")
        self._tokens = np.array([*map(vocabulary.get, kmers), tokenizer.unk_token_id])
        self._ends = tokenizer.cls_token_id, tokenizer.sep_token_id
        self.channels: int = self._bert.config.hidden_size

    def __call__(self, codes: Codes) -> NDArray[np.float32]:
        tokens = self._tokens[kmer_numbers(codes, self._k)]
        tokens = np.pad(tokens, ((0, 0), (1, 1)), constant_values=((0, 0), self._ends))
        with torch.no_grad():
            states = self._bert(torch.from_numpy(tokens)).last_hidden_state[:, 1:-1].float().numpy()
        return np.pad(states.transpose(0, 2, 1), ((0, 0), (0, 0), (0, self._k - 1)))


def _load(backbone: str) -> tuple[BertTokenizer, BertModel]:
    """The plain BERT classes and safetensors run none of the code that a repository holds."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # it would list the language-model head, which goes unused
    logging.disable_progress_bar()
    try:
        tokenizer = BertTokenizer.from_pretrained(backbone)
        loaded: Any = BertModel.from_pretrained(
            backbone, use_safetensors=True, add_pooling_layer=False, output_loading_info=True
        )
        bert, report = loaded
        if report["missing_keys"]:
            raise ValueError("some of its weights are missing")
    except (OSError, ValueError) as error:
        raise InputError(
            f"{backbone}: cannot load this BERT ({str(error).splitlines()[0]}). Give --backbone "
            "a hub name, or a folder with config.json, vocab.txt and model.safetensors."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
    return tokenizer, bert.eval()
