"""What a table may set. Every other part can read it."""
