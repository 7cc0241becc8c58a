# The bundled model. scripts/bundle.py turns this run's output into hf_srl/pretrained.
extends: default
epochs: 13
example_passes: 1
example_epochs: 8
warmup_ratio: 0.04
