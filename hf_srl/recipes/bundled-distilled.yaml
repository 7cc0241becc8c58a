# The bundled model's last round: it learns from the accurate model. Pass --teacher_text.
extends: bundled
init_from: srl-model-blended
teacher: srl-model-accurate
output_dir: srl-model-distilled
seed: 3
epochs: 1
example_epochs: 1
learning_rate: 5e-4
backbone_learning_rate: 1e-4
eval_steps: 400
