"""The tuned path: the same model, run in lower precision."""
