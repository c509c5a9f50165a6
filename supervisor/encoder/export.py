"""Downloads a model and writes it as int8 ONNX. Run as a program; the only module that imports torch."""

import json
import logging
import os
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime

from supervisor.encoder.graph import GRAPH, TOKEN_ROWS, TOKEN_TABLE
from supervisor.encoder.tokenizer import save_tokenizer
from supervisor.progress import progress_bars

SAMPLE = ["A short text.", "A longer text, so that the traced graph has padding in it."]
LOADING = {"attn_implementation": "eager", "dtype": "float32"}
"""Some models are published in bfloat16, in which onnxruntime cannot compute."""
TOKEN_LAYERS = (3 / 12, 7 / 12)
"""Of the model's depth. In its last layers every token has become like the whole sentence."""


def export_encoder(name: str, folder: Path) -> None:
    import torch
    from sentence_transformers import SentenceTransformer

    def forward(features: Any) -> Any:
        found = model(features)
        layers = found["all_layer_embeddings"]
        chosen = [layers[round(depth * (len(layers) - 1))] for depth in TOKEN_LAYERS]
        return found["sentence_embedding"], torch.cat(chosen, dim=-1)

    model = SentenceTransformer(name, device="cpu", model_kwargs=LOADING, config_kwargs={"output_hidden_states": True})
    sample = model.tokenizer(SAMPLE, padding=True, return_tensors="pt")
    write_onnx(model, forward, sample, folder, ["output", "tokens"])
    save_tokenizer(model.tokenizer.backend_tokenizer, folder)
    config = {
        "max_tokens": model.max_seq_length,
        "pad_id": model.tokenizer.pad_token_id,
        "query_prompt": model.prompts.get("query") or "",
        "document_prompt": model.prompts.get("document") or model.prompts.get("passage") or "",
    }
    (folder / "config.json").write_text(json.dumps(config))


def export_reranker(name: str, folder: Path) -> None:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    model = AutoModelForSequenceClassification.from_pretrained(name, **LOADING)
    if model.config.num_labels != 1:
        raise ValueError("it is no cross-encoder that gives one score for a question and a passage")
    tokenizer = AutoTokenizer.from_pretrained(name)
    sample = tokenizer(SAMPLE, SAMPLE, padding=True, return_tensors="pt")
    write_onnx(model, lambda features: model(**features).logits, sample, folder, ["output"])
    save_tokenizer(tokenizer.backend_tokenizer, folder)
    (folder / "config.json").write_text(json.dumps({"max_tokens": min(tokenizer.model_max_length, 512)}))


def write_onnx(model: Any, forward: Any, sample: Any, folder: Path, outputs: list[str]) -> None:
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic

    names = list(sample)

    class Graph(torch.nn.Module):  # type: ignore[misc]  # torch is not type-checked
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, *tensors: torch.Tensor) -> Any:
            return forward(dict(zip(names, tensors, strict=True)))

    full = folder / "whole.onnx"
    axes = {name: {0: "batch", 1: "length"} for name in [*names, *outputs]} | {"output": {0: "batch"}}
    with progress_bars() as bars, torch.no_grad():
        task = bars.add_task("Exporting to int8 ONNX (once)", total=2)
        torch.onnx.export(
            Graph().eval(),
            tuple(sample.values()),
            full,
            input_names=names,
            output_names=outputs,
            dynamic_axes=axes,
            dynamo=False,
        )
        bars.advance(task)
        # Seven-bit weights: with eight, sums overflow on x86 processors that lack VNNI.
        quantize_dynamic(full, full, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
        write_graph(full, folder)
        bars.advance(task)


def write_graph(whole: Path, folder: Path) -> None:
    """In the form that takes the least of a worker's own memory. `whole` is used up."""
    model = onnx.load(whole)
    _move_token_table(model, folder)
    onnx.save(model, whole)
    # Packed for this processor, the weights are mapped, and so shared. Another processor packs its own at each start.
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = (
        onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    )  # the last for any processor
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


EXPORTERS = {"encoder": export_encoder, "reranker": export_reranker}


def main(kind: str, name: str, folder: str) -> int:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    print(f"Fetching {name} (once)", file=sys.stderr)
    try:
        EXPORTERS[kind](name, Path(folder))
    except Exception as error:
        print(str(error).strip().partition("\n")[0] or type(error).__name__)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
