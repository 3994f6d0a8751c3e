"""Everything that the actions of SAMSARA d12 report."""
