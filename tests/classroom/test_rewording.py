import pytest

from tutor.classroom.rewording import same_meaning


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("RAM is faster than a disk.", "ram is faster than the disk"),
        ("RAM is faster than a disk.", "RAM is quicker than a disk."),
        ("RAM is faster than a disk.", "RAM is much faster than a disk."),
        ("RAM holds the progams that are running.", "RAM holds the programs that are running."),
        ("RAM holds the programs that are running.", "RAM holds the programs that are currently running."),
        ("RAM loses its contents when the power is off.", "When the power is off, RAM loses its contents."),
        ("A byte is made of 8 bits.", "A byte is made of eight bits."),
        ("RAM doesn't keep files.", "RAM does not keep files."),
    ],
)
def test_a_rewording_keeps_the_meaning(before, after):
    assert same_meaning(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("RAM is faster than a disk.", "RAM is slower than a disk."),
        ("RAM is faster than a disk.", "RAM is not faster than a disk."),
        ("RAM is faster than a disk.", "A disk is faster than RAM."),
        ("RAM is faster than a disk.", "RAM is cheaper than a disk."),
        ("RAM is faster than a disk.", "RAM is faster than a disk and needs steady power."),
        ("A byte is made of 8 bits.", "A byte is made of 16 bits."),
        ("The solution is hypotonic.", "The solution is hypertonic."),
        ("The ribosome reads mRNA.", "The ribosome reads tRNA."),
        ("Data moves from the disk to RAM.", "Data moves to the disk from RAM."),
        ("The bulb is dark because the circuit is open.", "The circuit is open because the bulb is dark."),
        ("Yes.", "No."),
    ],
)
def test_another_claim_is_not_taken_for_a_rewording(before, after):
    assert not same_meaning(before, after) and not same_meaning(after, before)
