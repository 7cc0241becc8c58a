# Xiong et al. (2010) on EWT: a parser, one more for each of two folds, and then the classifier.
corpus: ewt
decoder_type: forest
forest_classifier: maxent
backbone: sentence-transformers/all-MiniLM-L12-v2
hidden_size: 256
epochs: 4
batch_tokens: 400
learning_rate: 2e-3
backbone_learning_rate: 2.5e-4
label_smoothing: 0.05
sense_loss_weight: 0.1
