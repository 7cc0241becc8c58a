"""Starts the predicate layers from the backbone's own top layers.

Those layers then see the predicate, and little has to be learnt from nothing. They read one vector
a word, once for each predicate, so the model is several times slower than one with narrow layers.
"""

from typing import Any

import torch
from transformers import PreTrainedModel

from ..modeling.encoder import SrlEncoder

BERT_LIKE = ("bert", "roberta", "xlm-roberta")
PROBE = "The council sold the old mill to a baker in May, and nobody objected."
NAMES = {
    "attention_output": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "feed_forward.0": "intermediate.dense",
    "feed_forward.3": "output.dense",
    "feed_forward_norm": "output.LayerNorm",
}


def borrowed_settings(backbone: PreTrainedModel | None, settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that give the predicate layers the shape of the backbone's."""
    if backbone is None or backbone.config.model_type not in BERT_LIKE:
        raise ValueError(f"borrowed_layers needs a backbone of the type {' or '.join(BERT_LIKE)}")
    config, count = backbone.config, settings["borrowed_layers"]
    if count >= config.num_hidden_layers:
        raise ValueError(
            f"borrowed_layers must be fewer than the backbone's {config.num_hidden_layers} layers"
        )
    if any(settings.get(key) for key in ("static_size", "sentence_layers", "freeze_backbone")):
        raise ValueError(
            "borrowed_layers goes with no static vectors, sentence_layers or freeze_backbone"
        )
    return {
        "backbone_layers": [config.num_hidden_layers - count],
        "predicate_layers": count,
        "hidden_size": config.hidden_size,
        "intermediate_size": config.intermediate_size,
        "num_attention_heads": config.num_attention_heads,
        "pre_norm": False,
    }


@torch.no_grad()
def borrow_layers(encoder: SrlEncoder, backbone: PreTrainedModel, tokenizer: Any) -> None:
    """Set the encoder to compute what the backbone did, but for a mark on the predicate."""
    stack: Any = encoder.predicate_layers
    count = len(stack.layers)
    sources: Any = backbone.get_submodule("encoder.layer")
    for layer, source in zip(stack.layers, sources[-count:], strict=True):
        old = source.state_dict()
        new = {"relative_keys.weight": torch.zeros_like(layer.relative_keys.weight)}
        for kind in ("weight", "bias"):
            parts = [old[f"attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            new[f"query_key_value.{kind}"] = torch.cat(parts)
            new.update({f"{name}.{kind}": old[f"{was}.{kind}"] for name, was in NAMES.items()})
        layer.load_state_dict(new)

    probe = backbone.eval()(**tokenizer(PROBE, return_tensors="pt"), output_hidden_states=True)
    states = probe.hidden_states[-count - 1][0]
    stack.sink.weight.copy_(states[:1])
    stack.norm.weight.fill_(states[1:-1].std(1).mean())
    stack.norm.bias.fill_(states[1:-1].mean())
    torch.nn.init.eye_(encoder.projection.weight)
    if encoder.modulation is not None:
        encoder.modulation.weight.zero_()
    distances, centre = encoder.distance.weight, encoder.distance.limit
    distances[:centre] = distances[centre + 1 :] = 0
