"""The open campaign, its viewers, and requests for approval."""
