"""The classifiers. Start with `base.py` (Bayes' rule), then `gaussian.py` and `normals.py`."""

from .categorical import CategoricalNaiveBayes
from .counts import BernoulliNaiveBayes, MultinomialNaiveBayes
from .density import gaussian_log_pdf, gaussian_pdf
from .gaussian import GaussianBayes, GaussianNaiveBayes
from .messages import DataWarning

__all__ = [
    "BernoulliNaiveBayes",
    "CategoricalNaiveBayes",
    "DataWarning",
    "GaussianBayes",
    "GaussianNaiveBayes",
    "MultinomialNaiveBayes",
    "gaussian_log_pdf",
    "gaussian_pdf",
]
