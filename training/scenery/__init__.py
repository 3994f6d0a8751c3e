"""Random, labelled scenes for the models to learn from."""
