import os

from tutor.files.pruning import prune


def test_a_hidden_entry_stays_while_it_is_written_and_goes_once_it_is_abandoned(tmp_path):
    for name in (".written", ".abandoned"):
        (tmp_path / name / "graph").mkdir(parents=True)
        (tmp_path / name / "graph" / "weights").write_text("numbers")
    os.utime(tmp_path / ".abandoned", (1, 1))
    prune(tmp_path, max_bytes=0)
    assert [each.name for each in tmp_path.iterdir()] == [".written"]
