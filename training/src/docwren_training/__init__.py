"""Builds the ONNX graphs that the model runner loads, and trains its adapters."""
