"""Count or export the English Web Treebank with its PropBank roles."""

from hf_srl.corpora.export import main

if __name__ == "__main__":
    main("ewt", __doc__)
