"""Rebuilds the shipped models from rendered scenes. Only this package needs PyTorch."""
