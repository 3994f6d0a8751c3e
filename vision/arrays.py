"""The one array type that NumPy and every supported OpenCV agree on."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
