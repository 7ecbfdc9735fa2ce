import os
import subprocess
import sys

from huggingface_hub.constants import HF_HUB_CACHE


def test_the_runtime_keeps_no_telemetry(tmp_path):
    """It would put the machine's identifier and its queue of reports into the user's folders."""
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "HF_HUB_CACHE": HF_HUB_CACHE}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    code = "from aser_rdf.asking.encoder import shared_encoder; shared_encoder().encode(['It rains.'])"
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert not list(tmp_path.rglob(".onnxruntime"))
