"""Any dice: the rolls of whatever game the table is playing."""
