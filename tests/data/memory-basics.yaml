course: memory-basics
title: Memory basics
open: true
reading: [memory-notes.txt]
settings:
  matcher: lexical
glossary:
  volatile: Losing its contents when the power goes off.
topics:
  - id: hardware
    title: Hardware
    questions:
      - id: why-ram
        text: Why does a computer need RAM as well as a disk?
        summary: RAM gives the processor quick access to running programs, but it needs power, so the disk keeps your files.
        expectations:
          - id: holds
            answers:
              - RAM holds the programs that are running.
            hints:
              - What happens to a program when you open it?
            prompts:
              - text: RAM holds the programs that are doing what?
                answer: running
            elaboration: Opening a program copies it into RAM, where it stays while it runs.
          - id: volatile
            answers:
              - RAM loses its contents when the power is off.
            hints:
              - What does RAM lose when the power is off?
          - id: speed
            answers:
              - RAM is faster than a disk.
        misconceptions:
          - id: permanent
            answers:
              - RAM stores files permanently.
            correction: It is the disk that keeps files for good.
      - id: byte
        text: A byte can hold $2^8$ values. How large is a `byte`?
        expectations:
          - id: size
            answers:
              - A byte is made of 8 bits.
