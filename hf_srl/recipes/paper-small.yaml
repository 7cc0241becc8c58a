# The encoder of Zhang et al. (2021), scaled down to train on EWT with a processor.
extends: paper-conll2005
corpus: ewt
head_decoding: pooled
hidden_size: 192
intermediate_size: 384
num_attention_heads: 4
sentence_layers: 2
predicate_layers: 3
pre_norm: true
dropout: 0.1
activation_dropout: 0
attention_dropout: 0

batch_tokens: 2000
learning_rate: 1.5e-3
schedule: linear
warmup_steps: none
max_steps: none
epochs: 7
eval_steps: none
