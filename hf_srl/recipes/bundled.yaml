# The bundled model's shape and labelled data, without a teacher. The distilled recipe adds one.
extends: default
epochs: 7
frame_rolesets: true
example_passes: 1
example_epochs: 5
warmup_ratio: 0.05
# Chosen on the validation split.
unique_core_roles: true
min_argument_score: 0.4
