"""The neural scorer: BERTSAGE, of DISCOS, with a model of entailment. Importing it needs no torch; running it does."""

from aser_rdf.commonsense.neural.scoring import score_triples
from aser_rdf.commonsense.neural.training import TrainingReport, train_scorer

__all__ = ["TrainingReport", "score_triples", "train_scorer"]
