"""The names, calls and output of AllenNLP's SRL predictor, on the fast path."""

from . import pretrained
from .predictor import Predictor, SemanticRoleLabelerPredictor
from .pretrained import load_predictor

__all__ = ["Predictor", "SemanticRoleLabelerPredictor", "load_predictor", "pretrained"]
