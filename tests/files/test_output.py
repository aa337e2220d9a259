import pytest

from tutor.files.output import write_whole


def test_no_file_is_replaced_unless_all_can_be(tmp_path):
    (tmp_path / "report").write_bytes(b"old")
    with pytest.raises(OSError, match="table"):
        write_whole({tmp_path / "report": b"new", tmp_path / "report" / "table": b"new"})
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_private_file_behind_a_link_stays_both(tmp_path):
    (tmp_path / "grades").touch(mode=0o600)
    (tmp_path / "latest").symlink_to("grades")
    write_whole({tmp_path / "latest": b"new"})
    assert ((tmp_path / "grades").read_bytes(), (tmp_path / "grades").stat().st_mode & 0o777) == (
        b"new",
        0o600,
    )
