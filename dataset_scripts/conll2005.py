"""Count or export your licensed copy of CoNLL-2005."""

from hf_srl.commands.export_corpus import main

if __name__ == "__main__":
    main("conll2005", __doc__)
