"""Sets of questions with their right answers: COPA's XML, and gzipped JSON Lines with an ``answer``."""

from pathlib import Path
from typing import TypeVar
from xml.etree import ElementTree

from aser_rdf.applications.questions import CausalQuestion, PronounQuestion, read_questions
from training.coreference import read_records

Question = TypeVar("Question", CausalQuestion, PronounQuestion)


def read_answered(path: Path, kind: type[Question]) -> list[tuple[Question, int]]:
    answers = [record["answer"] for record in read_records(path)]
    return list(zip(read_questions(path, kind), answers, strict=True))


def read_copa(path: Path) -> list[tuple[CausalQuestion, int]]:
    return [
        (
            CausalQuestion.checked(
                item.findtext("p"), item.get("asks-for"), [item.findtext("a1"), item.findtext("a2")]
            ),
            int(item.attrib["most-plausible-alternative"]) - 1,
        )
        for item in ElementTree.parse(path).findall("item")
    ]
