"""A sentence-transformers model, exported once to int8 ONNX and served without torch."""

from supervisor.encoder.runtime import Bag, Encoder, Vectors

__all__ = ["Bag", "Encoder", "Vectors"]
