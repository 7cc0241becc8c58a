"""Recipes, batching, the training loop and its checkpoints."""
