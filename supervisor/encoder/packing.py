"""Puts an exported model into the form that takes the least of a worker's own memory. Run as a program."""

import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

from supervisor.encoder.graph import GRAPH, TOKEN_ROWS, TOKEN_TABLE
from supervisor.encoder.tokenizer import pack_tokenizer


def write_graph(whole: Path, folder: Path) -> None:
    """`whole` is used up."""
    model = onnx.load(whole)
    _move_token_table(model, folder)
    onnx.save(model, whole)
    # Packed for this processor, the weights are mapped, and so shared. Another processor packs its own at each start.
    options = onnxruntime.SessionOptions()
    # The highest level whose graph suits any processor.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(folder / GRAPH)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", f"{GRAPH}.data")
    options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    onnxruntime.disable_telemetry_events()
    onnxruntime.InferenceSession(whole, options, providers=["CPUExecutionProvider"])
    whole.unlink()


def _move_token_table(model: onnx.ModelProto, folder: Path) -> None:
    graph, weights = model.graph, {each.name: each for each in model.graph.initializer}
    lookups = [node for node in graph.node if node.op_type == "Gather" and node.input[1] == "input_ids"]
    if len(lookups) == 1 and lookups[0].input[0] in weights:
        lookup, table = lookups[0], weights[lookups[0].input[0]]
        np.save(folder / TOKEN_TABLE, onnx.numpy_helper.to_array(table))
        shape = ["batch", "length", table.dims[1]]
        graph.input.append(onnx.helper.make_tensor_value_info(TOKEN_ROWS, table.data_type, shape))
        lookup.CopyFrom(onnx.helper.make_node("Identity", [TOKEN_ROWS], lookup.output))
        graph.initializer.remove(table)


def pack(folder: Path) -> None:
    write_graph((folder / GRAPH).rename(folder / "whole.onnx"), folder)
    pack_tokenizer(folder)


if __name__ == "__main__":
    pack(Path(sys.argv[1]))
