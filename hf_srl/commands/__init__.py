"""One module for each command of `hf-srl`: its arguments, and what it runs."""
