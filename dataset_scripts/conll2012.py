"""Count or export your licensed copy of CoNLL-2012 (OntoNotes), English or Chinese."""

from hf_srl.commands.export_corpus import main

if __name__ == "__main__":
    main("conll2012", __doc__)
