"""Views, moving between them, and painting them. Knows no game."""
