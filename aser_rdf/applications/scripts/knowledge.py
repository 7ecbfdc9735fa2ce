"""What a store's chains say of the next action: the actions that followed there, and how well any action fits."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from scipy.sparse import csr_array

from aser_rdf.applications.digests import Digest
from aser_rdf.applications.scripts.actions import Action, has_content, worded_for
from aser_rdf.applications.scripts.chains import find_chains
from aser_rdf.applications.scripts.expectation import DIMENSIONS, recency, train
from aser_rdf.asking.encoder import SCALE, Encoder
from aser_rdf.english import wordnet
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.tables import fetch_rows

#: Only the commonest features get vectors.
MAX_VECTORS = 40_000
#: How many of the actions that followed are ranked.
MAX_FOLLOWERS = 500

#: Of the columns of ``signs``. ``python -m benchmarks.scripts --fit`` finds them.
WEIGHTS = np.array([0.59, 2.2, 3.28, -1.28])

_FOLLOWERS = Path(__file__).with_name("followers.sql").read_text(encoding="utf-8")
_ALIKE = """
    SELECT action, sum(weight * share) AS likeness
    FROM terms JOIN (SELECT unnest($features) AS feature, unnest($shares) AS share) USING (feature)
    WHERE feature IN (SELECT unnest($features))
    GROUP BY action HAVING likeness >= 0.2 ORDER BY round(likeness, 6) DESC, action LIMIT 3000
"""


class Follower(NamedTuple):
    """An action that came soon after one like those of a chain."""

    number: int
    action: Action
    #: The logarithm of how often it did so, less for an action that does not recur.
    support: float
    documents: int
    #: The two steps of the place that is most like the chain.
    earlier: int
    later: int


class Scripts:
    """Reads an open digest of ``SCRIPTS``."""

    def __init__(self, database: DuckDBPyConnection, encoder: Encoder | None) -> None:
        self._database, self._encoder = database, encoder
        self._vectors: dict[str, NDArray[np.float32]] = {}

    def signs(self, chain: Sequence[Action], choices: Sequence[Action]) -> NDArray[np.float64]:
        """For each choice: how the store's chains expect it, and its last, highest and mean cosine with the chain."""
        self.load([*chain, *choices])
        signs = np.zeros((len(choices), len(WEIGHTS)))
        expected = recency(len(chain)) @ np.array([self._vector(action)[0] for action in chain])
        signs[:, 0] = [self._vector(action)[1] @ expected for action in choices]
        if self._encoder:
            # One protagonist throughout, so that who it is cannot sway the encoder.
            texts = [worded_for(action.wording, "he") for action in (*chain, *choices)]
            meanings = self._encoder.encode_singly(texts) / SCALE
            cosines = meanings[len(chain) :] @ meanings[: len(chain)].T
            signs[:, 1:] = np.column_stack([cosines[:, -1], cosines.max(axis=1), cosines.mean(axis=1)])
        return signs

    def fit(self, chain: Sequence[Action], choices: Sequence[Action]) -> NDArray[np.float64]:
        """The log odds that each choice comes next, however common it is."""
        return np.asarray(self.signs(chain, choices) @ WEIGHTS)

    def load(self, actions: Sequence[Action]) -> None:
        """Read the vectors of many actions in one query."""
        if wanted := list({feature for action in actions for feature in action.features} - self._vectors.keys()):
            self._vectors |= dict.fromkeys(wanted, np.zeros(0, np.float32))
            rows = self._database.execute("FROM vectors WHERE name IN (SELECT unnest(?))", [wanted]).fetchall()
            self._vectors |= {name: np.frombuffer(both, np.float32).reshape(2, DIMENSIONS) for name, both in rows}

    def _vector(self, action: Action) -> NDArray[np.float32]:
        known = [vectors for feature in action.features if len(vectors := self._vectors[feature])]
        return sum(known, np.zeros((2, DIMENSIONS), np.float32)) / np.float32(max(len(known), 1) ** 0.5)

    def in_known_words(self, action: Action) -> Action:
        """With a synonym for each word that the chains lack, where they have one."""
        known = self._rarities(action.features)
        for feature in filter(has_content, action.features[1:]):
            word = feature.removeprefix("-")
            if feature not in known:
                others = [each for kind in ("v", "n", "a") for each in wordnet.synonyms(word, kind, top=1)]
                held = self._rarities([feature.removesuffix(word) + each for each in others])
                if held:
                    synonym = min(held, key=lambda each: (held[each][1], each)).removeprefix("-")
                    action = Action(*(" ".join(synonym if w == word else w for w in part.split()) for part in action))
        return action

    def alike(self, action: Action) -> dict[int, float]:
        """The numbers of the stored actions that share its rarer features, with their cosines. Closest first."""
        features = list(filter(has_content, action.features))
        known = self._rarities(features)
        if not known:
            return {}
        numbers, rarities = zip(*known.values(), strict=True)
        # A word that the store lacks still counts, or "go to Mars" would be the same as "go".
        length = float(np.linalg.norm([*rarities, *[max(rarities)] * (len(features) - len(known))]))
        arguments = {"features": numbers, "shares": [rarity / length for rarity in rarities]}
        return dict(self._database.execute(_ALIKE, arguments).fetchall())

    def has(self, action: Action) -> bool:
        return bool(self._database.execute("FROM actions WHERE wording = ?", [action.wording]).fetchall())

    def wordings(self, numbers: Sequence[int]) -> list[str]:
        found = dict(
            self._database.execute("SELECT action, wording FROM actions WHERE action IN ?", [numbers]).fetchall()
        )
        return [found[number] for number in numbers]

    def followers(self, alike: Sequence[dict[int, float]]) -> list[Follower]:
        """Those of a chain, given what is ``alike`` to each of its actions. The best supported come first."""
        rows = [
            {"action": action, "likeness": likeness, "recency": 0.5 ** (len(alike) - place)}
            for place, some in enumerate(alike, 1)
            for action, likeness in some.items()
        ]
        if not rows:
            return []
        self._database.register("alike", pa.Table.from_pylist(rows))
        found = self._database.execute(_FOLLOWERS, {"limit": MAX_FOLLOWERS}).fetchall()
        return [Follower(number, Action(wording, slot), *rest) for number, wording, slot, *rest in found]

    def _rarities(self, features: Sequence[str]) -> dict[str, tuple[int, float]]:
        query = "SELECT name, feature, rarity FROM features WHERE name IN (SELECT unnest(?::TEXT[])) ORDER BY name"
        return {name: (number, rarity) for name, number, rarity in self._database.execute(query, [features]).fetchall()}


def _learn_scripts(graph: Graph, database: DuckDBPyConnection) -> None:
    find_chains(graph, database)
    names, of_actions = _features(database)
    actions, chains = map(
        np.asarray, database.sql("SELECT action, chain FROM steps ORDER BY step").fetchnumpy().values()
    )
    counts = np.bincount(actions, minlength=of_actions.shape[0]) @ of_actions
    commonest = np.argsort(-counts, kind="stable")[:MAX_VECTORS]
    vectors = np.stack(train(of_actions[:, commonest][actions], chains), axis=1)
    features = {
        "feature": np.arange(len(names), dtype=np.int32),
        "name": pa.array(names, pa.string()),
        "rarity": np.log1p(len(actions) / counts),
        "has_content": pa.array(map(has_content, names), pa.bool_()),
    }
    rows, columns = of_actions.nonzero()
    blobs = pa.array([each.tobytes() for each in vectors], pa.binary())
    database.from_arrow(pa.table(features)).create("features")
    database.from_arrow(pa.table({"name": features["name"].take(commonest), "vectors": blobs})).create("vectors")
    database.register("held", pa.table({"action": rows.astype(np.int32), "feature": columns.astype(np.int32)}))
    database.execute(
        """
        SET preserve_insertion_order = true;
        CREATE TABLE terms AS
        SELECT feature, action, (rarity / sqrt(sum(rarity ** 2) OVER (PARTITION BY action)))::FLOAT AS weight
        FROM held JOIN features USING (feature) WHERE has_content ORDER BY feature, action
        """
    )


def _features(database: DuckDBPyConnection) -> tuple[list[str], csr_array]:
    """Their names, and a row for each action with a 1 for each that it has."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    columns, ends = array("i"), array("q", [0])
    for row in fetch_rows(database, "SELECT wording, slot FROM actions ORDER BY action"):
        columns.extend(map(numbers.__getitem__, Action(*row).features))
        ends.append(len(columns))
    parts = np.ones(len(columns), np.float32), np.asarray(columns), np.asarray(ends)
    return list(numbers), csr_array(parts, shape=(len(ends) - 1, len(numbers)))


SCRIPTS = Digest(
    "scripts", 1, "Finding chains of events", _learn_scripts, ("actions", "steps", "features", "terms", "vectors")
)
