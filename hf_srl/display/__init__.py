"""Frames to look at: terminal, HTML and tables."""
