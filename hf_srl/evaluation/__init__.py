"""The scorer, and statistics over its counts."""
