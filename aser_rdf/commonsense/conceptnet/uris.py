"""How ConceptNet names a phrase."""

import re

ARTICLES = ("a", "an", "the")


def concept_name(phrase: str) -> str:
    """ConceptNet's name for an English phrase.

    >>> concept_name("to miss the Train"), concept_name("the")
    ('/c/en/miss_train', '/c/en/the')
    """
    words = re.findall(r"[^\W_]+(?:'[^\W_]+)*", phrase.lower())
    content = [word for word in words if word not in ARTICLES]
    return "/c/en/" + "_".join((content[1:] if content[:1] == ["to"] else content) or words)
