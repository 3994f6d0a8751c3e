"""What to bid, from your own hand and the public pools alone."""
