import numpy as np
from safetensors.numpy import save_file

from tutor.matchers.semantic.checkpoint import mapped_tensors


def test_mapped_tensors_are_read_only_and_equal_to_those_that_the_library_saved(tmp_path):
    values = np.random.default_rng(0).normal(size=(3, 5))
    floats = {"half": values.astype(np.float16), "single": values.astype(np.float32)}
    save_file({**floats, "ids": np.arange(3)}, tmp_path / "model", metadata={"format": "pt"})
    mapped = mapped_tensors(tmp_path / "model")
    assert mapped.keys() == floats.keys()
    assert all(
        np.array_equal(mapped[name], floats[name]) and not mapped[name].flags.writeable for name in floats
    )
