"""Adapters for programs written against other libraries."""

from . import allennlp

__all__ = ["allennlp"]
