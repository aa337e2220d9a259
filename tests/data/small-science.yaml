course: small-science
title: Small science
topics:
  - id: science
    questions:
      - id: pressure
        text: What happens to the pressure of a gas when it is heated in a sealed can?
        expectations:
          - id: rises
            answers: [The pressure increases.]
      - id: cell
        text: What controls which substances get in and out?
        expectations:
          - id: membrane
            answers: [The cell membrane controls what enters.]
      - id: wall
        text: What gives a plant its stiffness?
        expectations:
          - id: wall
            answers: [The cell wall.]
      - id: bulb
        text: Explain what the bulb does when the switch is opened.
        expectations:
          - id: gap
            answers: [The open switch makes a gap in the circuit.]
            hints:
              - text: Does the bulb stay lit?
                answer: no
            prompts:
              - text: The open switch leaves what in the circuit?
                answer: gap | break
      - id: leaf
        text: How does a leaf make food?
        expectations:
          - id: photosynthesis
            answers: [It uses sunlight to turn carbon dioxide and water into sugar.]
            hints:
              - text: Where does the energy come from?
                answer: sunlight
              - text: What does the leaf end up with?
                answer: sugar
      - id: loop
        text: What does a loop do to its body?
        expectations:
          - id: repeats
            answers: [A loop runs its body many times.]
            prompts:
              - text: A loop lets you do what with some code?
                answer: repeat
