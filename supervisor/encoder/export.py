"""Downloads a model and writes it as int8 ONNX. Run as a program; the only module that imports torch."""

import json
import logging
import os
import sys
import warnings
from pathlib import Path
from typing import Any

from supervisor.encoder.graph import GRAPH
from supervisor.encoder.tokenizer import RULES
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
    model.tokenizer.backend_tokenizer.save(str(folder / RULES))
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
    tokenizer.backend_tokenizer.save(str(folder / RULES))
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

    full = folder / GRAPH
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
        bars.advance(task)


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
