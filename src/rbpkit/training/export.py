"""From a trained network to ONNX, in float32 and in int8."""

import logging
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import onnxscript.optimizer
import torch
from numpy.typing import NDArray
from onnxruntime import quantization
from torch import nn


def export_float32(network: nn.Module, example: NDArray[Any], any_length: bool) -> bytes:
    """The network's `forward` as a graph, for inputs shaped as the example or of any length."""
    with _quiet():
        program = torch.onnx.export(
            network,
            (torch.from_numpy(example),),
            input_names=["inputs"],
            output_names=["scores"],
            dynamic_shapes=({1: torch.export.Dim.DYNAMIC},) if any_length else None,
            opset_version=18,
            verbose=False,
        )
        assert program is not None
        # Fold the reshaping of even the largest kernels, so that normalisation fuses into them.
        onnxscript.optimizer.optimize(
            program.model, input_size_limit=sys.maxsize, output_size_limit=sys.maxsize
        )
    return _without_metadata(program.model_proto)


def export_int8(float32: bytes, examples: Iterable[NDArray[Any]], operators: list[str]) -> bytes:
    """Quantise these operators of a graph, with fixed scales that cover what the examples reach.

    Fixed scales keep a score independent of its neighbours. Weights have 7 bits, since
    processors without VNNI saturate on 8 and would give other scores. The last layer's output
    stays float32, so that scores seldom tie.
    """
    model = onnx.load_from_string(float32)
    output_bias = [node.name for node in model.graph.node if "scores" in node.output]
    with tempfile.TemporaryDirectory() as folder, _quiet():
        path = Path(folder) / "int8.onnx"
        quantization.quantize_static(
            model,
            path,
            _Examples(examples),
            per_channel=True,
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            op_types_to_quantize=operators,
            nodes_to_exclude=output_bias,
            extra_options={
                "OpTypesToExcludeOutputQuantization": ["MatMul"],
                "MatMulConstBOnly": True,
            },
        )
        return _without_metadata(onnx.load(path))


class _Examples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, examples: Iterable[NDArray[Any]]) -> None:
        self._inputs = ({"inputs": each} for each in examples)

    def get_next(self) -> object:
        return next(self._inputs, None)


def _without_metadata(model: onnx.ModelProto) -> bytes:
    """The exporter records stack traces, which would put the user's paths in a shared model."""
    graph = model.graph
    values = [*graph.value_info, *graph.input, *graph.output, *graph.initializer]
    parts: list[Any] = [model, graph, *graph.node, *values]
    for part in parts:
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    return bytes(model.SerializeToString())


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide advice that the exporter and the quantiser address to programmers."""
    before = logging.root.manager.disable
    silent = logging.NullHandler()  # or the quantiser's first message would configure logging
    logging.root.addHandler(silent)
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
        logging.root.removeHandler(silent)
