# Trains in seconds with no download. It can memorise a few sentences, and no more.
corpus: sample
backbone: scratch
tune_word_embeddings: true
decoder_type: bio
hidden_size: 64
intermediate_size: 128
predicate_layers: 2
sense_size: 16
dropout: 0
label_smoothing: 0
learning_rate: 4e-3
backbone_learning_rate: 4e-3
batch_tokens: 600
max_steps: 200
eval_steps: 100
mixed_precision: "no"
remote_share: 1
