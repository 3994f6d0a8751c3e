"""The one error that the Python API raises on purpose."""


class InputError(ValueError):
    """A photo, a hand or an argument cannot be used. The message names the cause."""
