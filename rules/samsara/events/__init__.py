"""Everything that Samsara's actions report."""
