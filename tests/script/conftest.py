import pytest

SCRIPT = """\
course: memory-basics
title: Memory basics
glossary:
  volatile: Losing its contents when the power goes off.
topics:
  - id: hardware
    questions:
      - id: 1.10
        text: Why does a computer need RAM as well as a disk?
        summary: >
          RAM is quick, but it
          needs power.
        expectations:
          - id: holds
            answers:
              - RAM holds the programs that are running.
              - a < b
            hints:
              - What happens to a program when you open it?
            prompts:
              - text: Does RAM keep them for good?
                answer: no
            elaboration: Opening a program copies it into RAM.
        misconceptions:
          - id: permanent
            answers:
              - RAM stores files permanently.
            correction: It is the disk that keeps files.
"""


@pytest.fixture
def script_text():
    return SCRIPT
