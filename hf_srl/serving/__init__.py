"""`hf-srl serve`: frames and events over HTTP."""
