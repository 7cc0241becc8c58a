# A parser and the neural classifier of its forests, trained together on EWT.
corpus: ewt
decoder_type: forest
backbone: sentence-transformers/all-MiniLM-L12-v2
hidden_size: 256
epochs: 4
batch_tokens: 1600
learning_rate: 1.5e-3
backbone_learning_rate: 2.5e-4
subword_dropout: 0.05
label_smoothing: 0.05
sense_loss_weight: 0.1
