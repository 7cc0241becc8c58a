import pytest
import spacy
from spacy.tokens import DocBin

import hf_srl

SLEPT = {
    "words": ["Mina", "slept", "."],
    "verbs": [
        {
            "verb": "slept",
            "description": "[ARG0: Mina] [V: slept] .",
            "tags": ["B-ARG0", "B-V", "O"],
        }
    ],
}


@pytest.fixture(scope="module")
def predictor():
    return hf_srl.interop.allennlp.Predictor.from_path()


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("srl")
    return nlp


def test_allennlps_calls(predictor):
    assert predictor.predict(sentence="Mina slept.") == SLEPT
    assert predictor.predict_tokenized(tokenized_sentence=SLEPT["words"]) == SLEPT
    assert predictor.predict_json({"sentence": "Mina slept."}) == SLEPT
    batch = predictor.predict_batch_json([{"sentence": s} for s in ("", "Hello!", "Mina slept.")])
    assert batch == [{"words": [], "verbs": []}, {"words": ["Hello", "!"], "verbs": []}, SLEPT]


def test_allennlps_input_is_one_sentence_and_its_predicates_are_verbs(predictor):
    result = predictor.predict("Her decision has surprised us. We left.")
    assert [verb["verb"] for verb in result["verbs"]] == ["has", "surprised", "left"]
    assert result["verbs"][1]["tags"][:4] == ["B-ARG0", "I-ARG0", "O", "B-V"]


def test_an_allennlp_archive_is_refused():
    with pytest.raises(ValueError, match="own archives"):
        hf_srl.interop.allennlp.Predictor.from_path("srl-bert.tar.gz")


def groups(doc):
    return {key: [(span.label_, span.text) for span in group] for key, group in doc.spans.items()}


def test_spacy_frames_are_span_groups(nlp):
    doc = nlp("Hello!\n\n Mina  lent Omar a ladder.")
    expected = {"srl_5": [("ARG0", "Mina"), ("V", "lent"), ("ARG2", "Omar"), ("ARG1", "a ladder")]}
    assert groups(doc) == expected
    (restored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert (groups(restored), restored.spans["srl_5"].attrs["sense"]) == (expected, "lend.01")


def test_spacy_uses_the_docs_own_words_and_sentences(nlp):
    words, starts = ["New York", "sleeps", "Mina", "sings"], [True, False, True, False]
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words=words, sent_starts=starts))
    assert [[text for _, text in group] for group in groups(doc).values()] == [words[:2], words[2:]]


def test_spacy_batches_and_saves(nlp, tmp_path):
    texts = ["She ran.", "", "  ", "We ate. They left."]
    expected = [groups(nlp(text)) for text in texts]
    assert list(map(len, expected)) == [1, 0, 0, 2]
    nlp.to_disk(tmp_path)
    assert [groups(doc) for doc in spacy.load(tmp_path).pipe(texts, batch_size=3)] == expected
