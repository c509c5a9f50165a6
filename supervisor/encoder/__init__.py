"""A sentence-transformers model, exported once to int8 ONNX and served without torch."""

from supervisor.encoder.runtime import Encoder, Vectors

__all__ = ["Encoder", "Vectors"]
