"""Reading and writing files of any kind, and the cache."""
