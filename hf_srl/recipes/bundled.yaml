# The bundled model. scripts/bundle.py turns this run's output into hf_srl/pretrained.
extends: default
epochs: 7
example_passes: 1
example_epochs: 5
warmup_ratio: 0.05
# Chosen on the validation split.
unique_core_roles: true
min_argument_score: 0.4
