"""A teacher's word vectors for another backbone, and its frames for another language."""

import json
import shlex
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from snippets import handed_to
from support import flat, invented_sentences, sentence
from transformers import BertConfig, BertModel

import hf_srl
from hf_srl.engines import cuda
from hf_srl.labelling.labeller import Labeller
from hf_srl.network.decoders.bio import CrfDecoder
from hf_srl.network.encoder import FrameStates
from hf_srl.training import roleset_means
from hf_srl.training.data.teacher_text import read_translations
from hf_srl.training.recipe import Recipe, load_recipe
from hf_srl.training.teaching import translations
from hf_srl.training.teaching.lessons import Lesson
from hf_srl.training.teaching.loss import taught_loss

UNSEEN = invented_sentences(30, seed=5)


def backwards(record):
    """An invented language, which has English words in the opposite order."""
    last = len(record["words"]) - 1
    frames = [
        {
            **frame,
            "predicate": last - frame["predicate"],
            "arguments": [
                {
                    "role": a["role"],
                    "word_start": last + 1 - a["word_end"],
                    "word_end": last + 1 - a["word_start"],
                }
                for a in reversed(frame["arguments"])
            ],
        }
        for frame in reversed(record["frames"])
    ]
    return {"words": record["words"][::-1], "language": "xx", "frames": frames}


def scores(folder, gold):
    given = [{**r, "predicates": [frame["predicate"] for frame in r["frames"]]} for r in gold]
    return hf_srl.score(gold, flat(hf_srl.load(folder)(given)))


def test_a_new_backbone_learns_to_serve_the_teachers_heads(trained, train, tmp_path):
    teacher = hf_srl.load(trained("bio_crf")).model
    config = BertConfig(**teacher.config.backbone_config.to_dict() | {"num_hidden_layers": 2})
    torch.manual_seed(0)
    BertModel(config).save_pretrained(tmp_path / "new")
    teacher.tokenizer.save_pretrained(tmp_path / "new")
    flags = ("--vector_teacher", trained("bio_crf"), "--backbone", tmp_path / "new")
    flags += ("--frozen_layers", 1, "--lora_rank", 8, "--max_steps", 40, "--warmup_ratio", 0.1)
    folder = train(invented_sentences(80), *flags, recipe="multilingual-vectors")
    assert scores(folder, UNSEEN).f1 > 85
    taught, base = (load_file(each / "model.safetensors") for each in (folder, tmp_path / "new"))
    assert taught["decoder.classifier.weight"].equal(teacher.decoder.classifier.weight)
    changed = [
        n for n in base if not base[n].equal(taught.get(f"encoder.backbone.model.{n}", base[n]))
    ]
    assert changed and all(name.startswith("encoder.layer.1.") for name in changed)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--vector_teacher", "small"), "vectors have 16 numbers, and the teacher's 384"),
        (("--vector_teacher", "small", "--init_from", "small"), "takes no init_from"),
        (("--translations", "pairs.tsv"), "translations need a --teacher"),
    ],
)
def test_what_cannot_be_taught_is_refused(cli, small_backbone, tmp_path, flags, message):
    done = cli("train", "tiny", "--backbone", small_backbone, "--output_dir", tmp_path, *flags)
    assert message in done.err


def test_translations_are_read_as_saved_and_grouped_by_their_english(tmp_path):
    path = tmp_path / "pairs.tsv"
    lines = ["\ufeffnews\tThe man left.\tL'homme est parti.", "", "The man left.\tDer Mann ging."]
    path.write_bytes("\r\n".join(lines).encode())
    ((english, others),) = read_translations(Recipe(translations=[str(path)]))
    assert english == ["The", "man", "left", "."]
    assert others == [["L'", "homme", "est", "parti", "."], ["Der", "Mann", "ging", "."]]
    path.write_text("A\tB\nThe man left. Der Mann ging.\n")
    with pytest.raises(ValueError, match=r"pairs\.tsv, line 2: there is no tab"):
        read_translations(Recipe(translations=[str(path)]))


def test_each_paired_word_is_hinted_at_its_partners_role():
    english = sentence("the fox ran home", (2, ("ARG0", 0, 2), ("V", 2, 3)))
    english["frames"][0].update(pos="verb", sense="run.02")
    verbs = SimpleNamespace(pos=lambda vectors: torch.ones(len(vectors), 1))
    projector = translations.Projector(SimpleNamespace(predicate_head=verbs), ["ARG0", "V"])
    vectors = torch.eye(5)  # The translation is "ran home fox" and a word of its own.
    lesson = projector._projected(
        Lesson(english, [np.zeros(1)]), list("abcd"), vectors[:4], vectors[[2, 3, 1, 4]]
    )
    (frame,), (hints,) = lesson.record["frames"], lesson.emissions
    assert (frame["predicate"], frame["sense"], lesson.record["partial"]) == (0, "run.02", True)
    assert [row.nonzero()[0].tolist() for row in hints] == [[3, 4], [0], [1, 2], []]


def test_a_hint_pulls_the_student_towards_it_and_no_hint_leaves_it_alone():
    torch.manual_seed(0)
    decoder = CrfDecoder(hf_srl.SrlEncoderConfig(roles=["x", "y"], hidden_size=8))
    frames = FrameStates(torch.randn(1, 4, 8), torch.ones(1, 4, dtype=torch.bool))

    def gradient(hints):
        batch = {"labels": torch.full((1, 1, 4), -1), "temperature": torch.ones(1)}
        batch |= dict.fromkeys(["taught", "hinted"], torch.tensor([True]))
        batch |= {"taught_emissions": hints, "taught_transitions": decoder.transitions.weight}
        return torch.autograd.grad(taught_loss(decoder, frames, batch), decoder.classifier.bias)[0]

    hints = torch.zeros(1, 4, 5)
    assert gradient(hints).abs().max() < 1e-6
    hints[0, 2, 3:] = translations.HINT
    assert gradient(hints)[3:].sum() < -0.1


@pytest.fixture(scope="module")
def bilingual(trained, fifty, tmp_path_factory):
    """The tiny English model, after it has seen 300 sentences beside their translations."""
    pairs = tmp_path_factory.mktemp("pairs") / "pairs.tsv"
    texts = (record["words"] for record in invented_sentences(300, seed=1))
    pairs.write_text("".join(f"{' '.join(w)}\t{' '.join(w[::-1])}\n" for w in texts))
    start = trained("bio_crf")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(roleset_means, "_examples", lambda *_: [])
        patch.setattr("hf_srl.training.fine_tuning.ROLESET_SIZE", 8)
        flags = ("--init_from", start, "--teacher", start, "--translations", pairs)
        return trained("bio_crf", *flags, "--example_passes", 0, "--validation_file", "none")


def test_translations_teach_a_language_its_roles_and_english_senses(bilingual, trained):
    foreign = list(map(backwards, UNSEEN))
    after = scores(bilingual, foreign)
    assert after.f1 > scores(trained("bio_crf"), foreign).f1 + 20
    assert after.sense_accuracy > 90
    assert scores(bilingual, UNSEEN).f1 > 90
    assert "language: multilingual" in (bilingual / "README.md").read_text()


def test_every_engine_borrows_the_same_senses_and_none_for_english(bilingual, monkeypatch):
    monkeypatch.setattr(cuda, "GPU_BATCHING", cuda.GPU_BATCHING._replace(subwords=500))
    inputs = [
        {**backwards(r), "predicates": [backwards(r)["frames"][0]["predicate"]]} for r in UNSEEN[:4]
    ]
    inputs.append({"words": "the fox chased a crow".split(), "language": "en"})
    plain = hf_srl.load(bilingual)
    others = (
        hf_srl.load(bilingual, fast=True),
        Labeller(cuda.CudaEngine(plain.model, torch.float32)),
    )
    expected, *found = ([r["frames"][0] for r in flat(srl(inputs))] for srl in (plain, *others))
    assert [frame["sense_score"] is None for frame in expected] == [False] * 4 + [True]
    assert all(frame["sense"].startswith(frame["lemma"] + ".") for frame in expected)
    for frames in found:
        assert [frame["sense"] for frame in frames] == [frame["sense"] for frame in expected]
        chances = ([frame["sense_score"] for frame in each[:4]] for each in (frames, expected))
        assert next(chances) == pytest.approx(next(chances), abs=0.05)


def test_corrections_in_another_language_leave_the_lexicon_english(bilingual, cli, tmp_path):
    text = "Die Polizei hat den Mann verhaftet"
    (tmp_path / "a.txt").write_text(
        "arrest.01  [ARG0 Die Polizei] hat [ARG1 den Mann] [V verhaftet]\n"
    )
    flags = ("--train_file", tmp_path / "a.txt", "--output_dir", tmp_path / "m", "--epochs", 8)
    done = cli("train", "--init_from", bilingual, *flags, "--learning_rate", 3e-3)
    assert "There is no rehearsal, since its sentences are English" in done.err
    srl = hf_srl.load(tmp_path / "m")
    ((frame,),) = (r["frames"] for r in srl({"words": text.split(), "predicates": [5]}))
    assert (frame["lemma"], frame["sense"]) == ("arrest", "arrest.01")
    assert srl.model.config.language == "mul"
    assert not any("verhaftet" in forms for forms in srl.model.lexicon.forms.values())


def test_an_english_model_that_learns_german_drops_its_resolver_and_rehearsal(train, capsys):
    german = sentence("Die Regierung hat das Gesetz nicht verabschiedet", (6, ("ARG0", 0, 2)))
    flags = ("--init_from", "small", "--max_steps", 1, "--dictionary", "false")
    folder = train([german], *flags, recipe="finetune")
    assert json.loads((folder / "config.json").read_text())["pronoun_resolver"] is None
    assert not (folder / "training_state" / "teacher").exists()


def test_the_cards_commands_name_real_recipes_and_keys():
    blocks = handed_to("test_the_cards_commands_name_real_recipes_and_keys")
    commands = [shlex.split(command) for block in blocks for command, _ in block.commands]
    first, second = (
        load_recipe(name, {k[2:]: v for k, v in zip(flags[::2], flags[1::2], strict=True)})
        for _, _, name, *flags in (words for words in commands if words[0] == "hf-srl")
    )
    shipped = json.loads(Path(hf_srl.MULTILINGUAL_MODEL, "config.json").read_text())
    assert second.init_from == first.output_dir and second.translations
    assert first.backbone == shipped["base_weights"]["repository"]
    assert second.model["min_argument_score"] == shipped["min_argument_score"]


def test_the_second_stage_sets_its_own_floor_for_arguments():
    recipe = load_recipe("multilingual", {})
    assert recipe.explicit == {"min_argument_score"}
