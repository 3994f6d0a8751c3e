"""The one error that reaches a person as it stands."""


class FaultError(Exception):
    """Bad input or a failed device. Its message is one line that names the cause."""
