"""Adapters for programs written against other libraries."""
