"""Parses written out in the tests, so that they do not depend on a parser."""

from aser_rdf.building.imports import add_import
from aser_rdf.building.shards import ShardWriter
from aser_rdf.building.sources import update_sources
from aser_rdf.corpus import Input
from aser_rdf.graph.iris import content_id
from aser_rdf.model import Eventuality, RelationType, Token


def parse(text):
    """From words written as lemma/tag/dependency/head[/entity]; the root is lemma/tag."""
    tokens = []
    for word in text.split():
        lemma, tag, dependency, head, entity = [*word.split("/"), None, None, None][:5]
        tokens.append(Token(lemma, int(head or -1), dependency or "ROOT", tag, entity or ""))
    return Eventuality(" ".join(token.lemma for token in tokens), tokens=tuple(tokens))


def clause(subject, verb, *objects):
    """A subject, a verb and perhaps an object. A capital makes a name."""

    def argument(word, dependency):
        if word.istitle():
            return f"{word.lower()}/NNP/{dependency}/1/PERSON"
        return f"{word}/{'PRP' if word in ('i', 'you', 'he', 'she', 'it') else 'NN'}/{dependency}/1"

    return parse(" ".join([argument(subject, "nsubj"), f"{verb}/VBD", *(argument(each, "dobj") for each in objects)]))


def make_store(store, frequencies, edges=()):
    """A store of eventualities with their frequencies, and of edges of head, type, tail and weight."""
    shard = ShardWriter()
    ids = {each: shard.add_eventuality(each, frequency) for each, frequency in frequencies.items()}
    for head, relation_type, tail, weight in edges:
        shard.add_relation(ids[head], RelationType(relation_type), ids[tail], weight)
    with update_sources(store, threads=1) as update:
        add_import(update, Input.of("-"), content_id(sorted(ids.values())), "test", [shard.to_bytes])
        update.stage()
        update.commit()
    return store
