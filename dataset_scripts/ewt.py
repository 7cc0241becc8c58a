"""Count or export the English Web Treebank with its PropBank roles."""

from hf_srl.commands.export_corpus import main

if __name__ == "__main__":
    main("ewt", __doc__)
