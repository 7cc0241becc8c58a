"""The models: one shared body, and a thin class for each `decoder_type`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import initialization
from transformers.utils import ModelOutput

from ..labelling.answering import answer
from ..labelling.engine import Answers, Batch, Batching, Predicates, Span, TagScores
from ..labelling.forking import make_forks_safe
from ..labelling.inputs import Limits
from ..labelling.labeller import Labeller
from ..labelling.marking import marked_sentences
from ..labelling.options import Options
from ..labelling.settings import SrlSettings
from ..record.types import Record
from .arrays import TorchArrays
from .config import TAGGERS, SrlEncoderConfig
from .decoders.base import GoldSpans
from .decoders.bio import BioDecoder, CrfDecoder
from .decoders.head import HeadAutoDecoder, HeadSyntaxDecoder
from .decoders.span import SpanDecoder
from .encoder import FrameStates, SentenceStates, SrlEncoder
from .heads import PredicateHead, RolesetHead, RolesetHints, SyntaxHead, WordHead
from .installed import SrlInstalledModel
from .layers import pick, smoothed_loss
from .steps import TorchNetwork
from .tokens import tokenized_words

make_forks_safe()

MODEL_CLASSES: dict[str, type["SrlModel"]] = {}
SPLIT_BATCH = (
    "an SRL batch cannot be split between devices, as DataParallel and dispatch_batches do; start "
    "one process for each GPU with `accelerate launch` or `torchrun` and let each collate its own "
    "batches, or choose one GPU with CUDA_VISIBLE_DEVICES=0"
)


def _check_whole(word_mask: Tensor, predicates: Tensor | None, inputs: dict[str, Tensor]) -> None:
    """Refuse a slice of a batch, which shows in indices that point past its last row."""
    if predicates is not None and (predicates[:, 0] >= len(word_mask)).any():
        raise ValueError(SPLIT_BATCH)
    if "input_ids" in inputs and inputs["first_subwords"].max() >= inputs["input_ids"].numel():
        raise ValueError(SPLIT_BATCH)


@dataclass
class SrlOutput(ModelOutput):
    """This is what `SrlModel.forward` returns.

    Its positions are words for a batch from `SrlCollator`, and tokens for a tokenizer's batch.

    Attributes:
        loss: The training loss, if the batch has labels.
        logits: `[predicates, positions, classes]` scores for the classes of `config.id2label`, if
            the decoder scores single words.
        predicate_logits: `[sentences, positions]` scores for being a predicate.
        predicates: `[predicates, 2]` the sentence and the position of each predicate. They are
            those of the batch, or else those that the model detected.
        hidden_states: The backbone's hidden states, if they were asked for.
        attentions: The backbone's attention weights, if they were asked for.
    """

    loss: Tensor | None = None
    logits: Tensor | None = None
    predicate_logits: Tensor | None = None
    predicates: Tensor | None = None
    hidden_states: tuple[Tensor, ...] | None = None
    attentions: tuple[Tensor, ...] | None = None


class SrlModel(SrlInstalledModel):
    """This torch model finds predicates, their senses and their arguments.

    A pipeline has one as its `model`, and `AutoModel.from_pretrained` loads one. It carries its
    own tokenizer and vocabularies, and each `decoder_type` has a subclass.
    """

    decoder_class: Callable[[SrlEncoderConfig], Any]
    limits = Limits()
    accepts_loss_kwargs = False

    def __init_subclass__(
        cls, decoder_type: str = "", decoder: Callable[[SrlEncoderConfig], Any] | None = None
    ) -> None:
        """A subclass that names a `decoder_type` becomes the model for it."""
        super().__init_subclass__()
        if decoder is not None:
            cls.decoder_class = decoder
            MODEL_CLASSES[decoder_type] = cls

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__(config)
        self.encoder = SrlEncoder(config)
        self.predicate_head = PredicateHead(config, self.encoder.summary_size)
        self.syntax_head = SyntaxHead(self.encoder.summary_size) if config.predicts_heads else None
        self.word_head = WordHead(config, self.encoder.summary_size)
        self.roleset_head = (
            RolesetHead(config, self.encoder.summary_size) if config.roleset_size else None
        )
        self.hints = RolesetHints(config) if config.roleset_features else None
        self.decoder = type(self).decoder_class(config)
        self.post_init()

    @classmethod
    def class_for(cls, config: SrlEncoderConfig) -> type["SrlModel"]:
        if config.decoder_type not in MODEL_CLASSES:
            raise ValueError(
                f"unknown decoder_type {config.decoder_type!r}; "
                f"choose from {', '.join(MODEL_CLASSES)}"
            )
        chosen = MODEL_CLASSES[config.decoder_type]
        return cls if issubclass(cls, chosen) else chosen

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Linear):
            initialization.xavier_uniform_(module.weight)
            initialization.zeros_(module.bias)
        elif isinstance(module, nn.Embedding):
            bound = getattr(module, "gain", 1.0) * (3 / module.embedding_dim) ** 0.5
            initialization.uniform_(module.weight, -bound, bound)
        else:
            super()._init_weights(module)

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        word_mask: Tensor | None = None,
        predicates: Tensor | None = None,
        labels: Tensor | None = None,
        predicate_labels: Tensor | None = None,
        pos_labels: Tensor | None = None,
        sense_candidates: Tensor | None = None,
        sense_labels: Tensor | None = None,
        roleset_labels: Tensor | None = None,
        word_labels: Tensor | None = None,
        factuality_labels: Tensor | None = None,
        tree_phrases: Tensor | None = None,
        tree_tags: Tensor | None = None,
        output_hidden_states: bool | None = None,
        output_attentions: bool | None = None,
        return_dict: bool | None = None,
        token_type_ids: Tensor | None = None,  # Unused: each row is one sentence.
        # Unused: `transformers.Trainer` hands the collator only the columns that are named here.
        words: None = None,
        frames: None = None,
        tags: None = None,
        heads: None = None,
        relations: None = None,
        names: None = None,
        tree: None = None,
        partial: None = None,
        language: None = None,
        **word_inputs: Tensor,
    ) -> SrlOutput | tuple[Tensor, ...]:
        """Score a batch, as `model(**batch)` does in training. To get frames, call `predict`.

        The batch comes from `SrlCollator`, or from the model's tokenizer if the model has no static
        vectors. Either supplies the arguments, which are not meant to be built by hand.

        Returns:
            An `SrlOutput`, which has a `loss` if the batch has labels.

        Raises:
            ValueError: The model needs a batch from `SrlCollator` and got another, or the batch was
                split between devices, as `DataParallel` splits it.
        """
        tokens, inner = None, {}
        if input_ids is not None:
            shown = torch.ones_like(input_ids) if attention_mask is None else attention_mask
            word_inputs.update(input_ids=input_ids, attention_mask=shown)
            if word_mask is None:
                tokens = tokenized_words(self.tokenizer, input_ids, shown)
                word_mask, word_inputs["first_subwords"] = tokens.word_mask, tokens.first_subwords
                predicates = None if predicates is None else tokens.as_words(predicates)
            inner = self._inner_states(input_ids, shown, output_hidden_states, output_attentions)
        if word_mask is None or (self.config.static_size and "static_ids" not in word_inputs):
            raise ValueError("this model needs a batch from hf_srl.SrlCollator")
        _check_whole(word_mask, predicates, word_inputs)
        sentences = self.encoder.read_sentences(word_mask, **word_inputs)
        detected = self.predicate_head.detection(sentences.summary)[..., 0]
        if predicates is None:
            predicates = (word_mask & (detected >= 0)).nonzero()
        targets = {
            "predicates": predicates,
            "labels": labels,
            "predicate_labels": predicate_labels,
            "pos_labels": pos_labels,
            "sense_candidates": sense_candidates,
            "sense_labels": sense_labels,
            "roleset_labels": roleset_labels,
            "word_labels": word_labels,
            "factuality_labels": factuality_labels,
            "tree_phrases": tree_phrases,
            "tree_tags": tree_tags,
        }
        batch = {name: tensor for name, tensor in targets.items() if tensor is not None}
        frames_read = self.read_frames(sentences, batch)
        logits = None if frames_read is None else self.decoder.logits(frames_read)
        loss = None
        if labels is not None and predicate_labels is not None:
            if self.training:
                self.card = None  # Its scores will no longer describe these weights.
            loss = self.sentence_loss(sentences, batch)
            if frames_read is not None:
                loss = loss + self.role_loss(sentences, frames_read, batch)
        if tokens is not None:
            detected, logits, predicates = tokens.spread(detected, logits, predicates)
        output = SrlOutput(
            loss=loss, logits=logits, predicate_logits=detected, predicates=predicates, **inner
        )
        as_dict = self.config.return_dict if return_dict is None else return_dict
        return output if as_dict else output.to_tuple()

    def _inner_states(
        self, input_ids: Tensor, mask: Tensor, hidden_states: bool | None, attentions: bool | None
    ) -> dict[str, Any]:
        wanted = {"hidden_states": hidden_states, "attentions": attentions}
        names = [
            name
            for name, is_wanted in wanted.items()
            if (getattr(self.config, f"output_{name}") if is_wanted is None else is_wanted)
        ]
        if not names or self.encoder.backbone is None:
            return {}
        output = self.encoder.backbone.run(
            mask, input_ids=input_ids, **{f"output_{n}": True for n in names}
        )
        return {name: getattr(output, name) for name in names}

    def read_frames(
        self, sentences: SentenceStates, batch: Mapping[str, Tensor]
    ) -> FrameStates | None:
        """Encode a batch's `predicates`, among which a row of -1 only fills a fixed shape."""
        if not (len(batch["predicates"]) and self.reads_predicates):
            return None
        rows, words = batch["predicates"].clamp(min=0).unbind(1)
        mask = sentences.mask[rows] & (batch["predicates"][:, :1] >= 0)
        candidates = batch.get("sense_candidates", rows.new_full((len(rows), 1, 2), -1))
        senses = zeros = torch.zeros_like(rows)
        if self.config.predicate_aware:
            summaries = pick(sentences.summary, rows, words)
            senses = self.predicate_head.worded(summaries, candidates, batch.get("sense_labels"))
        predicates = Predicates(rows, words, zeros, mask, candidates, zeros, senses)
        return self.frame_states(sentences, predicates)

    def own_targets(self, sentences: Sequence[Record]) -> dict[str, list[np.ndarray]]:
        """What its decoder adds to a training batch, for each sentence. `IGNORED` pads it."""
        return {}

    def sentence_loss(self, sentences: SentenceStates, batch: Mapping[str, Tensor]) -> Tensor:
        """The loss for everything that a batch teaches besides its arguments."""
        config, summary = self.config, sentences.summary
        detected = self.predicate_head.detection(summary)[..., 0]
        detection = self.predicate_head.detection_loss(detected, batch["predicate_labels"])
        loss = config.predicate_loss_weight * detection
        if "word_labels" in batch:
            parents, *classes = batch["word_labels"].unbind(2)
            loss = loss + self.word_head.loss(summary, *classes)
            if self.syntax_head is not None:
                parent_loss = smoothed_loss(self.syntax_head(sentences), parents)
                loss = loss + config.syntax_loss_weight * parent_loss
        if len(batch["predicates"]):
            summaries = pick(summary, *batch["predicates"].clamp(min=0).unbind(1))
            labels = (batch[name] for name in ("sense_candidates", "sense_labels", "pos_labels"))
            loss = loss + config.sense_loss_weight * self.predicate_head.loss(summaries, *labels)
            if self.roleset_head is not None:
                open_loss = smoothed_loss(self.roleset_head(summaries), batch["roleset_labels"])
                loss = loss + config.sense_loss_weight * open_loss
            if "factuality_labels" in batch:
                loss = loss + self.word_head.factuality_loss(summaries, batch["factuality_labels"])
        return loss

    def role_loss(
        self, sentences: SentenceStates, frames: FrameStates, batch: Mapping[str, Tensor]
    ) -> Tensor:
        return self.decoder.loss(frames, GoldSpans(*batch["labels"].unbind(2)))

    def _replicate_for_data_parallel(self) -> Any:
        raise ValueError(SPLIT_BATCH)

    def get_input_embeddings(self) -> Any:
        backbone = self.encoder.backbone
        return self.encoder.static if backbone is None else backbone.model.get_input_embeddings()

    def set_input_embeddings(self, value: Any) -> None:
        if self.encoder.backbone is None:
            self.encoder.static = value
        else:
            self.encoder.backbone.model.set_input_embeddings(value)

    @property
    def reads_predicates(self) -> bool:
        """Whether its decoder starts from the states of the predicate layers."""
        return True

    @property
    def is_tagger(self) -> bool:
        return self.config.decoder_type in TAGGERS

    def hints_for(self, summaries: Tensor, candidates: Tensor) -> Tensor | None:
        if self.hints is None:
            return None
        return self.hints(self.predicate_head.sense_scores(summaries, candidates), candidates)

    def word_scores(self, sentences: SentenceStates) -> dict[str, Tensor]:
        """Compute all the fields of a `Reading` except its states."""
        scores = {
            "predicate_logits": self.predicate_head.detection(sentences.summary)[..., 0],
            "pos_logits": self.predicate_head.pos(sentences.summary),
        }
        if self.syntax_head is not None:
            scores["parent_chances"] = self.syntax_head(sentences).float().softmax(2)
        return scores | self.word_head.scores(sentences.summary)

    def frame_states(self, sentences: SentenceStates, predicates: Predicates) -> FrameStates:
        summaries = pick(sentences.summary, predicates.rows, predicates.words)
        hints, marked = self.hints_for(summaries, predicates.candidates), None
        if self.config.predicate_aware and sentences.subwords is not None:
            wordings, arrays = self.encoder.wordings, TorchArrays(summaries.device)
            marked = marked_sentences(
                sentences.subwords, predicates, wordings, self.word_encoder, arrays
            )
        return self.encoder.read_predicates(sentences, predicates, hints, marked)

    def decode(
        self, batch: Batch, sentences: SentenceStates, predicates: Predicates, decoding: Any
    ) -> TagScores | list[list[Span]]:
        return self.decoder.decode(self.frame_states(sentences, predicates))

    @property
    def settings(self) -> SrlSettings:
        return self.config

    @property
    def batching(self) -> Batching:
        """Batches are small on a processor, since larger ones fall out of its cache."""
        return Batching(characters=250_000, subwords=1024 if self.device.type == "cpu" else 16_384)

    def check_decoding(self, decoding: Mapping[str, Any]) -> None:
        """Only a decoder with options of its own has any values to refuse."""

    def answers(self, batches: Iterable[Batch], options: Options) -> Iterator[Answers]:
        for batch in batches:
            with self.labelling():
                answers = answer(TorchNetwork(self), batch, options)
            yield answers

    @contextmanager
    def labelling(self) -> Iterator[None]:
        """Turn off dropout and gradients within the block."""
        was_training = self.training
        if was_training:
            self.eval()
        try:
            with torch.inference_mode():
                yield
        finally:
            if was_training:
                self.train()

    def predict(self, inputs: Any, **options: Any) -> Any:
        """Label raw text, or sentences that are already split into words.

        `docs/reference/pipeline.md` describes every key that an input may have.

        Args:
            inputs: One input, or a list, generator or dataset column of inputs. An input is a
                string, `{"text": ...}` or `{"words": [...]}`. A dictionary may also have an `id`
                and a `meta`, which its sentences carry. Beside `words`, `predicates` gives the
                indices of the words to label.
            **options: Any of the keywords below, and those of the model's decoder, such as a
                forest model's `k_best`, `pruning_threshold` and `fraction_weight`.

        Keyword Args:
            output: `frames`, which is the default, or the rows of `events`, `triples` or `duties`
                in place of each input's sentences. Rows need hf_srl to be installed.
            verbs_only: Whether to detect only verbs, auxiliaries and the nouns of light verbs, as
                in "make a payment". The default is `False`.
            threshold: The least score, from 0 to 1, that an argument needs. It replaces the
                checkpoint's `min_argument_score`. A detected predicate needs this score too, and
                never less than 0.5.
            batch_size: The most sentences to encode at once. The default depends on the device.
            on_error: What to do with a bad input. The default is `raise`. With `skip`, a bad input
                gives `[]` and an overlong sentence is left out, each with a warning.
            check_language: Whether an English model leaves out, with a warning, each paragraph in
                another language. The default is `True`. Inputs with `words` are never checked.
            pronouns: Whether to link third-person pronouns to what they stand for, if the model has
                a resolver. The default is `True`.

        Returns:
            For one input, a list of its sentences as records, which `docs/reference/record.md`
            describes. For several inputs, a list of such lists, or an iterator of them if `inputs`
            has no length.

        Raises:
            TypeError: An input or one of its keys has the wrong type, or an option is unknown.
            ValueError: An input is malformed or past a limit of length, or an option has a value
                that this model cannot take.
        """
        return Labeller(self, **options)(inputs)


class SrlBioModel(SrlModel, decoder_type="bio", decoder=BioDecoder): ...


class SrlBioCrfModel(SrlModel, decoder_type="bio_crf", decoder=CrfDecoder): ...


class SrlSpanModel(SrlModel, decoder_type="span", decoder=SpanDecoder): ...


class SrlHeadSyntaxModel(SrlModel, decoder_type="head_syntax", decoder=HeadSyntaxDecoder): ...


class SrlHeadAutoModel(SrlModel, decoder_type="head_auto", decoder=HeadAutoDecoder): ...
