# The bundled model's second round. See bundled-distilled.
extends: bundled
# Where the first round saves, unless it was given an --output_dir.
init_from: srl-model
output_dir: srl-model-continued
seed: 2
epochs: 12
example_epochs: 7
warmup_ratio: 0.03
