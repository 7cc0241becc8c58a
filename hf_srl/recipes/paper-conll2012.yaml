# The full settings of Zhang et al. (2021), on English OntoNotes.
extends: paper-conll2005
corpus: conll2012
language: english
