"""Count or export the Chinese or German Universal Propositions."""

from hf_srl.commands.export_corpus import main

if __name__ == "__main__":
    main("universal_propositions", __doc__)
