"""The Structure_Transformer of CRBPSA: one protein, one window at a time."""

from torch import Tensor, nn
from torch.nn import functional

from rbpkit.core.topology import WINDOW

TOKENS, WIDTH, HEADS = 128, 400, 8


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.mix = nn.Linear(WIDTH, WIDTH)

    def forward(self, tokens: Tensor) -> Tensor:
        heads = self.query_key_value(tokens).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        query, key, value = heads.unbind()
        # The authors scale by the whole width, not by a head's.
        attended = functional.scaled_dot_product_attention(query, key, value, scale=WIDTH**-0.5)
        mixed: Tensor = self.mix(attended.transpose(1, 2).flatten(2))
        return mixed


class StructureTransformer(nn.Module):
    """The 128 channels of a first convolution are the tokens; there is no position encoding."""

    def __init__(self, channels: int = WINDOW) -> None:
        super().__init__()
        self.embed = nn.Sequential(
            nn.Conv1d(channels, TOKENS, 1, bias=False),
            nn.BatchNorm1d(TOKENS),
            nn.ReLU(),
            nn.Linear(WINDOW, WIDTH),
        )
        self.attend = nn.Sequential(nn.LayerNorm(WIDTH), Attention(), nn.Dropout(0.1))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(WIDTH),
            *(nn.Linear(WIDTH, 200), nn.ReLU(), nn.Dropout(0.1)),
            *(nn.Linear(200, WIDTH), nn.Dropout(0.1)),
        )
        self.project = nn.Sequential(
            *(nn.Conv1d(TOKENS, 1, 1, bias=False), nn.Flatten(), nn.ReLU(), nn.Dropout(0.35)),
            *(nn.Linear(WIDTH, 100), nn.ReLU()),
        )
        self.classify = nn.Sequential(
            *(nn.Linear(100, 100), nn.ReLU(), nn.Linear(100, 20), nn.ReLU()),
            *(nn.Linear(20, 2), nn.Dropout(0.35)),
        )

    def forward(self, descriptors: Tensor) -> Tensor:
        """The log odds of binding (n, 1), for descriptors (n, channels, 101).

        Binary cross-entropy on them is the paper's NLL loss on a LogSoftmax of the two outputs.
        """
        tokens = self.embed(descriptors)
        tokens = tokens + self.attend(tokens)
        tokens = tokens + self.feed_forward(tokens)
        classes: Tensor = self.classify(self.project(tokens))
        return classes[:, 1:] - classes[:, :1]
