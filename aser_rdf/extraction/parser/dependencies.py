"""Arc-eager dependency parsing of a whole batch in step, with a spaCy parser's weights.

The moves are those of Honnibal and Johnson's non-monotonic system, with one more that marks a new sentence.
"""

from itertools import product
from typing import Any

import numpy as np

from aser_rdf.extraction.parser.encoder import Floats
from aser_rdf.extraction.parser.tokens import Column, Tokens
from aser_rdf.extraction.parser.transitions import NOBODY, MoveScorer

SHIFT, REDUCE, LEFT_ARC, RIGHT_ARC, BREAK = range(5)
_LETTERS = "SDLRB"


class Dependencies:
    """Gives each token its head and label, and finds the sentences."""

    def __init__(self, parser: Any) -> None:
        self._parser = parser
        self._scorer = MoveScorer(parser)
        self._kinds = np.array([_LETTERS.index(letter) for letter in self._scorer.letters])
        situations = [(shift, reduce, arc, arc, mark) for shift, reduce, arc, mark in product((False, True), repeat=4)]
        self._biases = self._scorer.biases(np.array(situations)[:, self._kinds])
        labels = [parser.vocab.strings[label] for label in self._scorer.labels.tolist()]
        self._lifted = [label for label in labels if "||" in label]

    def annotate(self, tokens: Tokens, vectors: Floats) -> None:
        inputs = self._scorer.inputs(vectors)
        states = _States(tokens)
        while len(states.top):
            moves = self._scorer.choose(inputs, states.features(), self._biases[states.situations()])
            states.apply(self._kinds[moves], self._scorer.labels[moves])

        rows = np.arange(len(tokens))
        is_root = states.head[:-1] == NOBODY
        heads = np.where(is_root, rows, states.head[:-1])
        tokens["HEAD"] = (heads - rows).astype(np.uint64)
        tokens["DEP"] = np.where(is_root, np.uint64(tokens.vocab.strings.add("ROOT")), states.label[:-1])
        tokens["SENT_START"] = np.diff(_roots(heads), prepend=NOBODY) != 0
        self._restore_crossing_arcs(tokens)

    def _restore_crossing_arcs(self, tokens: Tokens) -> None:
        """A label such as "pobj||prep" stands for an arc that crosses another. spaCy finds its true head."""
        for number in np.unique(tokens.doc_numbers[tokens.among("DEP", self._lifted)]).tolist():
            rows = slice(*tokens.bounds[number : number + 2])
            doc = tokens.docs[number]
            doc.from_array(["HEAD", "DEP"], np.column_stack([tokens["HEAD"][rows], tokens["DEP"][rows]]))
            for postprocess in self._parser.postprocesses:
                postprocess(doc)
            tokens["HEAD"][rows], tokens["DEP"][rows] = doc.to_array(["HEAD", "DEP"]).T


class _States:
    """The stack and the buffer of every unfinished document, as linked lists through the batch's tokens."""

    def __init__(self, tokens: Tokens) -> None:
        # For each document: the top of its stack and the front of its buffer.
        self.front = tokens.bounds[:-1].copy()
        self.top = np.full_like(self.front, NOBODY)

        # For each token: the next in the buffer and on the stack, its head, and its latest child on either side.
        size = len(tokens) + 1
        self.after = np.arange(1, size + 1)
        self.after[tokens.bounds[1:] - 1] = self.after[NOBODY] = NOBODY
        self.below, self.head, self.left_child, self.right_child, self.elder_sibling = np.full((5, size), NOBODY)
        self.label = np.zeros(size, np.uint64)
        self.opens_sentence, self.was_put_back = np.zeros((2, size), bool)
        # NOBODY can be neither attached nor marked, just like the first word of a sentence.
        self.opens_sentence[NOBODY] = True

    def features(self) -> Column:
        """The eight tokens that the network looks at."""
        front, top, second = self.front, self.top, self.below[self.top]
        children = self.left_child[front], self.left_child[top], self.right_child[top]
        return np.array([front, self.after[front], top, second, self.below[second], *children]).T

    def situations(self) -> Column:
        """Which moves are allowed, as four bits: shift, reduce, the two arcs, break."""
        front, following = self.front, self.after[self.front]
        is_stacked = self.top != NOBODY
        can_attach = is_stacked & ~self.opens_sentence[front]
        can_shift = ~is_stacked | (can_attach & (following != NOBODY) & ~self.was_put_back[front])
        can_break = (following == front + 1) & ~self.opens_sentence[following]
        situations: Column = 8 * can_shift + 4 * is_stacked + 2 * can_attach + can_break
        return situations

    def apply(self, kinds: Column, labels: Column) -> None:
        """Make one move in each document, and forget the finished ones."""
        top, front = self.top, self.front
        second = self.below[top]
        is_left, is_right, is_reduce = kinds == LEFT_ARC, kinds == RIGHT_ARC, kinds == REDUCE

        # A left arc may take a word from the head that an earlier right arc gave it.
        child, head = top[is_left], front[is_left]
        self.right_child[self.head[child]] = self.elder_sibling[child]
        self.head[child], self.label[child], self.left_child[head] = head, labels[is_left], child
        self.was_put_back[head] = False

        child, head = front[is_right], top[is_right]
        self.elder_sibling[child] = self.right_child[head]
        self.head[child], self.label[child], self.right_child[head] = head, labels[is_right], child

        self.opens_sentence[front[kinds == BREAK] + 1] = True

        # A word that is reduced without a head goes back into the buffer, unless it is the root.
        puts_back = is_reduce & (self.head[top] == NOBODY) & (second != NOBODY)
        word = top[puts_back]
        self.after[word], self.was_put_back[word] = front[puts_back], True
        pushes = is_right | (kinds == SHIFT)
        self.below[front[pushes]] = top[pushes]

        new_top = np.where(pushes, front, np.where(is_left | is_reduce, second, top))
        new_front = np.where(pushes, self.after[front], np.where(puts_back, top, front))
        unfinished = (new_top != NOBODY) | (new_front != NOBODY)
        self.top, self.front = new_top[unfinished], new_front[unfinished]


def _roots(heads: Column) -> Column:
    """The root of each token's tree, where a root is its own head."""
    while not np.array_equal(higher := heads[heads], heads):
        heads = higher
    return heads
