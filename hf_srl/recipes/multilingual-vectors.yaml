# The multilingual model's first stage: a new backbone learns the bundled model's word vectors.
corpus: ewt
vector_teacher: bundled
fast_teacher: true
backbone: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
output_dir: srl-multilingual-vectors
# The lowest layers stay as published, which keeps the languages together.
frozen_layers: 3
lora_rank: 64
max_words: 60
epochs: 1
example_passes: 0
batch_tokens: 600
optimizer: soap
learning_rate: 6e-4
backbone_learning_rate: 3e-3
weight_decay: 0
warmup_ratio: 0.02
backbone_dropout: 0
subword_dropout: 0
