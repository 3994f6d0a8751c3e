"""Runs the shipped models with OpenCV."""

import threading
from functools import lru_cache
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Array

_MOST_PLANS = 36  # more would be quicker over photos of many shapes, but each takes memory


def _load(model: str, shape: tuple[int, ...]) -> cv2.dnn.Net:
    weights = (files("vision") / "models" / f"{model}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


class Networks:
    """The models of one reader. Each loads when it is first needed. Threads may share them."""

    def __init__(self) -> None:
        # OpenCV plans a network again whenever its input changes shape, so each shape has its own.
        self._planned = lru_cache(_MOST_PLANS)(_load)
        self._lock = threading.Lock()

    def run(self, model: str, batch: Array) -> Array:
        with self._lock:
            network = self._planned(model, batch.shape)
            network.setInput(np.ascontiguousarray(batch))
            return np.array(network.forward())


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))
