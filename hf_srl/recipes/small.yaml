# Four layers of MiniLM with a third of its vocabulary, taught like the distilled recipe.
extends: distilled
output_dir: srl-model-small
backbone: sentence-transformers/all-MiniLM-L6-v2
backbone_layers: [4]
backbone_vocabulary: 10000
backbone_learning_rate: 3e-4
hidden_size: 128
intermediate_size: 256
predicate_layers: 2
sense_size: 48
subword_dropout: 0.03
epochs: 5
example_passes: 2
example_epochs: 4
min_argument_score: 0.4
