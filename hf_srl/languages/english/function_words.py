"""The small words that PropBank's frame files and AllenNLP's results treat apart."""

PARTICLES = frozenset(
    "aback about across after against ahead along apart around as aside at away back behind by "
    "down even for forth forward from in into of off on onto open out over round through to "
    "together under up upon with".split()
)
ARTICLES = ("a", "an", "the")
ALWAYS_MODAL = frozenset("would could should shall might must 'll".split())
SOMETIMES_MODAL = frozenset("can ca may will wo sha 'd".split())
SUBJECT_PRONOUNS = frozenset("i you he she it we they".split())
