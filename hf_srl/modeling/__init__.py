"""All that inference needs.

These files are copied into every checkpoint. So the folder is flat, siblings are imported only by
name from a relative module, and nothing is imported that transformers does not itself depend on.
"""
