"""A campaign to and from files: prepared, exported and retold."""
