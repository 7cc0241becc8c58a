# The multilingual model's second stage: roles and senses, from EWT and from translations.
corpus: ewt_word_labels
init_from: srl-multilingual-vectors
output_dir: srl-multilingual
teacher: bundled
fast_teacher: true
dictionary: false
frozen_layers: 3
lora_rank: 24
max_words: 60
epochs: 2
example_epochs: 2
batch_tokens: 2500
optimizer: soap
learning_rate: 1.5e-4
backbone_learning_rate: 1e-3
warmup_ratio: 0.03
backbone_dropout: 0
# Outside English, right arguments often have low scores.
min_argument_score: 0.2
