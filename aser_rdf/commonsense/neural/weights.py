"""The weights file: safetensors, with the encoder's name and the relations as its metadata."""

import json
from pathlib import Path

import safetensors
import safetensors.torch

from aser_rdf.commonsense.neural.encoder import best_device
from aser_rdf.commonsense.neural.model import BertSage
from aser_rdf.errors import ModelError
from aser_rdf.graph.folder import write_durably

SHIPPED = Path(__file__).with_name("data") / "bertsage.safetensors"

#: Names the layout. One entry holds all the settings, since safetensors writes several in no fixed order.
_SETTINGS = "aser-rdf bertsage 1"


def write_weights(model: BertSage, path: Path) -> None:
    """The file appears whole or not at all."""
    settings = {"encoder": model.encoder, "relations": model.relations, "uses_graph": model.uses_graph}
    tensors = {name: tensor.half().cpu() for name, tensor in model.state_dict().items()}
    try:
        write_durably(path, safetensors.torch.save(tensors, {_SETTINGS: json.dumps(settings)}))
    except OSError as error:
        raise ModelError(f"cannot write {path}: {error.strerror}") from error


def read_weights(path: Path) -> BertSage:
    remedy = "name a file that `aser-rdf train` wrote"
    if not path.is_file():
        raise ModelError(f"{path}: no such weights file; {remedy}")
    try:
        with safetensors.safe_open(path, "pt") as file:
            settings, tensors = json.loads(file.metadata()[_SETTINGS]), file.get_tensors()
        model = BertSage(dimensions=tensors["sage.weight"].shape[1] // 2, **settings)
        if "reader" in tensors:
            model.add_entailment()
        model.load_state_dict(tensors)
    except (safetensors.SafetensorError, LookupError, TypeError, ValueError, RuntimeError) as error:
        raise ModelError(f"{path}: is damaged, or holds no BERTSAGE weights; {remedy}") from error
    return model.to(best_device()).eval()
