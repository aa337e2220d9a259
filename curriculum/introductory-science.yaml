# Introductory science: a bundled course. It is model-written, and no teacher has reviewed it.
# Most kinds are left to be inferred. After an edit, run: tutor curriculum check curriculum/introductory-science.yaml
course: introductory-science
title: Introductory science
description: Model-written questions of first-year biology, chemistry and physics, with numbers, formulas, terms, lists and explanations.
open: true
glossary:
  acceleration: How quickly velocity changes.
  allele: One version of a gene.
  atom: The smallest piece of an element that is still that element.
  catalyst: A substance that speeds up a reaction and is not used up by it.
  concentration: The amount of a substance in a given volume.
  current: The rate at which electric charge flows.
  density: How tightly matter is packed into a space.
  dominant: Said of an allele whose trait shows even when there is only one copy.
  element: A substance made of only one kind of atom.
  enzyme: A protein that acts as a catalyst in a living thing.
  eukaryotic: Said of the kind of cell that animals, plants and fungi have.
  genotype: The pair of alleles that an organism has for a gene.
  heterozygous: Having two different alleles of a gene.
  ion: An atom or group of atoms with an electric charge.
  kinetic energy: The energy that something has because it is moving.
  mitosis: The division of a nucleus into two identical nuclei.
  molar mass: The mass of one mole of a substance.
  mole: The chemist's unit of amount, a fixed and very large number of particles.
  mutualism: A close relationship between two species that helps both.
  net force: The single force that has the same effect as all the forces on an object together.
  photosynthesis: The process by which plants use light to make their food.
  prokaryotic: Said of the small, simple kind of cell that bacteria have.
  recessive: Said of an allele whose trait is hidden when a dominant allele is present.
  resistance: How strongly a component opposes an electric current.
  solute: A substance that is dissolved in a liquid.
  voltage: The energy given to or taken from each unit of charge.
topics:
  - id: biology
    title: Biology
    questions:
      - id: eukaryotic-structures
        text: Name three structures that eukaryotic cells have and prokaryotic cells lack.
        summary: Eukaryotic cells have compartments wrapped in membranes, such as the nucleus, mitochondria and the Golgi apparatus. Both kinds of cell have ribosomes, DNA and a cell membrane.
        expectations:
          - id: structures
            answers:
              - "Any three of: nucleus (nuclear envelope), mitochondria, endoplasmic reticulum, Golgi apparatus, lysosomes, chloroplasts, peroxisomes, centrioles, vacuoles, nucleolus"
            hints:
              - Which parts of an animal or plant cell are wrapped in a membrane of their own?
              - Where does such a cell keep its genes, release energy and package its proteins?
        misconceptions:
          - id: no-ribosomes
            answers: [Bacteria have no ribosomes., Prokaryotic cells cannot make proteins.]
            correction: Every cell must make proteins, so every cell has ribosomes.
      - id: recessive-genotype
        text: In mice, the allele for black fur (B) is dominant over the allele for brown fur (b). What is the genotype of a brown mouse?
        summary: A recessive trait shows only when no dominant allele is present, so a brown mouse is bb.
        expectations:
          - id: genotype
            answers: [bb]
            hints:
              - What colour would the mouse be if it had even one dominant allele?
        misconceptions:
          - id: carrier
            answers: [Bb]
            correction: One dominant allele is enough to make the fur black.
      - id: cross-chance
        text: Two heterozygous pea plants are crossed. What is the chance that an offspring shows the recessive trait?
        summary: Each parent passes on the recessive allele half of the time, and both must do so, which gives one chance in four.
        expectations:
          - id: chance
            answers: [25%]
            hints:
              - If you draw a Punnett square, how many of its boxes have no dominant allele?
        misconceptions:
          - id: half
            answers: [50%]
            correction: That is the chance for one parent alone. Both parents must pass the allele on.
      - id: mitosis-order
        text: List the four main phases of mitosis in order.
        summary: The chromosomes condense in prophase, line up in metaphase, part in anaphase and are enclosed again in telophase.
        expectations:
          - id: phases
            answers: ["prophase, metaphase, anaphase, telophase"]
            hints:
              - The chromosomes condense, line up, move apart and are enclosed again. What is each step called?
      - id: photosynthesis-products
        text: What are the two products of photosynthesis?
        summary: Plants use light to turn carbon dioxide and water into glucose, and they release oxygen.
        expectations:
          - id: products
            answers: [glucose (sugar) and oxygen]
            hints:
              - What food does a leaf make, and what gas does it give off in the light?
        misconceptions:
          - id: food-from-soil
            answers: [Plants get their food from the soil., The roots take in food.]
            correction: Roots take in water and minerals. The plant makes its food in its leaves.
      - id: mutualism
        text: Give an example of mutualism, and say what each partner gains.
        summary: In mutualism both species gain. Bees get food from flowers, for instance, and the flowers are pollinated.
        expectations:
          - id: example
            answers:
              - Any relationship in which both species benefit. For example, bees get nectar from flowers and the flowers get pollinated.
              - Clownfish shelter in an anemone, and the anemone gets cleaned and fed.
              - Gut bacteria get food and a home, and they make vitamins for their host.
              - In a lichen the alga makes sugar and the fungus gives it water and shelter.
            hints:
              - Which animals visit plants, or live on other animals, and are welcome there?
        misconceptions:
          - id: parasite
            answers: [A tapeworm gets food from its host., A tick feeds on the blood of a dog.]
            correction: There one partner gains and the other is harmed, which is parasitism.
      - id: cell-in-water
        text: What happens to a red blood cell that is placed in pure water, and why?
        summary: The cell holds more solute than pure water does, so water enters by osmosis, and the cell swells until it bursts.
        expectations:
          - id: gradient
            answers:
              - There is more solute inside the cell than outside.
              - Pure water is hypotonic to the cell.
            hints:
              - How does the liquid in the cell differ from the liquid around it?
            prompts:
              - {text: The inside of the cell has more of what?, answer: solute | salt | dissolved substances}
          - id: enters
            answers:
              - Water moves into the cell.
              - The cell takes in water by osmosis.
            hints:
              - What can cross the membrane, and which way will it go?
            prompts:
              - {text: By what process does water cross the membrane?, answer: osmosis | diffusion}
          - id: bursts
            answers:
              - The cell swells and bursts.
              - The cell lyses.
            hints:
              - What becomes of a balloon that keeps being filled?
            prompts:
              - {text: "In the end, what does the cell do?", answer: bursts | pops | lyses}
          - id: no-wall
            role: optional
            answers: [An animal cell has no wall to resist the pressure.]
        misconceptions:
          - id: shrinks
            answers: [The cell shrinks., Water leaves the cell.]
            correction: That is what happens in strong salt water.
      - id: resistance
        text: Why does a population of bacteria become resistant when an antibiotic is used again and again?
        summary: Some bacteria are resistant by chance. The antibiotic kills the others, and the survivors pass their resistance on.
        expectations:
          - id: variation
            answers:
              - Some bacteria are already resistant because of random mutations.
              - The bacteria vary, and a few happen to be resistant.
            hints:
              - Are all the bacteria alike before the treatment begins?
            prompts:
              - {text: What random change in a gene can give a new trait?, answer: mutation}
          - id: selection
            weight: 2
            answers:
              - The resistant bacteria survive while the others are killed.
              - The antibiotic kills only the bacteria that are not resistant.
            hints:
              - What does the drug do to the different members of the population?
            prompts:
              - {text: "While the others die, what do the resistant ones do?", answer: survive | live}
          - id: inheritance
            answers:
              - The survivors reproduce and pass on their resistance.
              - The offspring inherit the gene for resistance.
            hints:
              - Where does the next generation come from?
            prompts:
              - {text: What do the survivors hand down to their offspring?, answer: genes | resistance | alleles}
        misconceptions:
          - id: learning
            answers: [The bacteria learn to fight the antibiotic., Each bacterium gets used to the drug.]
            correction: A bacterium does not change because it needs to. It is the population that changes.
  - id: chemistry
    title: Chemistry
    questions:
      - id: carbon-monoxide
        text: Write the chemical formula of carbon monoxide.
        summary: Carbon monoxide is CO. Capitals matter, since Co is the element cobalt.
        expectations:
          - id: formula
            answers: [CO]
            hints:
              - How many oxygen atoms does the prefix "mono" call for?
        misconceptions:
          - id: dioxide
            answers: [CO2]
            correction: That is carbon dioxide, in which "di" means two.
      - id: atom-particles
        text: Name the three kinds of particle that make up an atom.
        summary: Protons and neutrons form the nucleus, and electrons surround it.
        expectations:
          - id: particles
            answers: ["protons, neutrons and electrons"]
            hints:
              - One is positive, one is negative and one has no charge. What are they called?
      - id: moles
        text: How many moles are there in 88 g of carbon dioxide? Take carbon as 12 g/mol and oxygen as 16 g/mol.
        summary: The molar mass is 12 + 2 × 16 = 44 g/mol, so 88 g is 2 mol.
        expectations:
          - id: molar-mass
            role: working
            answers: [The molar mass is 44 g/mol.]
            hints:
              - What does one mole weigh, counting one carbon atom and two oxygen atoms?
          - id: amount
            answers: [2 mol]
            hints:
              - How many times does the mass of one mole go into the mass of the sample?
      - id: concentration
        text: A student dissolves 0.20 mol of salt in water to make 500 mL of solution. What is the concentration?
        summary: Concentration is amount divided by volume, so it is 0.20 mol / 0.500 L = 0.40 mol/L.
        expectations:
          - id: concentration
            answers: [0.40 mol/L]
            hints:
              - {text: What is the volume in litres?, answer: 0.5 L}
              - How much salt would a whole litre of this solution hold?
        misconceptions:
          - id: multiplied
            answers: [0.10 mol/L]
            correction: That is the amount multiplied by the volume. Concentration is the amount in each litre.
      - id: bond-type
        text: What type of bond forms when two atoms share a pair of electrons?
        summary: Shared electrons make a covalent bond. In an ionic bond, electrons are handed over instead.
        expectations:
          - id: bond
            answers: [a covalent bond]
            hints:
              - Which kind holds the atoms of a water molecule together?
        misconceptions:
          - id: ionic
            answers: [an ionic bond]
            correction: In that kind, one atom gives electrons away and the other takes them.
      - id: gas-law
        text: Write the ideal gas law as an equation.
        summary: The ideal gas law is PV = nRT, with the temperature in kelvin.
        expectations:
          - id: law
            answers: [PV = nRT]
            hints:
              - Pressure multiplied by volume is proportional to which two quantities?
      - id: faster-reaction
        text: Describe two ways to make a reaction between a solid and a solution go faster.
        summary: Heating, a more concentrated solution, smaller pieces of solid and a catalyst all make successful collisions more frequent.
        ideas_needed: 2
        expectations:
          - id: heat
            answers: [Raise the temperature., Heat the mixture.]
            hints:
              - Why does food spoil sooner outside the fridge?
            prompts:
              - {text: What could you raise with a Bunsen burner?, answer: temperature | heat}
          - id: concentration
            answers: [Increase the concentration of the solution., Use a stronger solution.]
            hints:
              - How could you crowd more reacting particles into the same liquid?
            prompts:
              - {text: Which property of the solution could you increase?, answer: concentration}
          - id: surface
            answers: [Increase the surface area of the solid., Grind the solid into a powder.]
            hints:
              - Why do twigs burn sooner than a log?
            prompts:
              - {text: Crushing the solid gives it more of what?, answer: surface area | surface}
          - id: catalyst
            answers: [Add a catalyst., Use a substance that lowers the activation energy.]
            hints:
              - What job do enzymes do in your body?
            prompts:
              - {text: What speeds up a reaction without being used up?, answer: catalyst}
      - id: chemical-change
        text: Give an everyday example of a chemical change, and say how you can tell that it is one.
        summary: A chemical change makes a new substance, as when iron rusts, wood burns or a cake bakes.
        expectations:
          - id: example
            answers:
              - Any change that makes a new substance. For example, iron rusts and turns into a brown, flaky solid.
              - Wood burns, and ash and gases are made.
              - A cake bakes, and it cannot be turned back into batter.
            hints:
              - What happens in a kitchen or a fireplace that cannot be undone?
        misconceptions:
          - id: change-of-state
            answers: [Ice melts into water., Water boils and turns into steam.]
            correction: That is a change of state. The substance is still water.
  - id: physics
    title: Physics
    questions:
      - id: net-force
        text: A 1500 kg car speeds up steadily from rest to 12 m/s in 6.0 s. What is the net force on it?
        summary: The acceleration is 12 m/s in 6.0 s, or 2 m/s², and F = ma gives 3000 N.
        expectations:
          - id: acceleration
            role: working
            answers: [The acceleration is 2 m/s².]
            hints:
              - By how much does the speed grow in each second?
          - id: force
            answers: [The net force is 3000 N.]
            hints:
              - How does Newton's second law link force, mass and acceleration?
        misconceptions:
          - id: momentum
            answers: [18000 N]
            correction: Mass times speed is momentum. Force depends on how quickly the speed changes.
      - id: kinetic-energy
        text: Write the formula for kinetic energy. What happens to the kinetic energy when the speed doubles?
        summary: Kinetic energy is ½mv². The speed is squared, so doubling it gives four times the energy.
        expectations:
          - id: formula
            answers: [KE = ½mv²]
            hints:
              - Which two things about a moving object decide how hard it is to stop?
          - id: doubling
            answers:
              - The kinetic energy becomes four times as large.
              - It quadruples.
            hints:
              - What does the power in the formula do to a factor of two?
            prompts:
              - {text: By what factor is the energy multiplied?, answer: four | 4}
        misconceptions:
          - id: doubles
            answers: [The kinetic energy doubles., It becomes twice as large.]
            correction: That would be so if the energy were simply proportional to the speed, and it is not.
      - id: ohms-law
        text: Rearrange V = IR to make R the subject.
        summary: Dividing both sides by the current gives R = V/I.
        expectations:
          - id: rearranged
            answers: [R = V/I]
            hints:
              - What could you do to both sides to leave the resistance on its own?
      - id: current
        text: A 9.0 V battery is connected across a 450 Ω resistor. What is the current?
        summary: The current is the voltage divided by the resistance, which is 0.020 A, or 20 mA.
        expectations:
          - id: current
            answers: [20 mA]
            hints:
              - How does Ohm's law give the current from the other two quantities?
        misconceptions:
          - id: inverted
            answers: [50 A]
            correction: That is the resistance divided by the voltage. More resistance should mean less current.
      - id: light-time
        text: The Sun is 1.5 × 10¹¹ m away, and light travels at 3.0 × 10⁸ m/s. How long does sunlight take to reach us?
        summary: Time is distance divided by speed, which is 500 s, or a little over eight minutes.
        expectations:
          - id: time
            answers: [500 s]
            tolerance: 5%
            hints:
              - How do you find the time of a journey from its distance and its speed?
      - id: power-unit
        text: What is the SI unit of power called?
        summary: Power is measured in watts. One watt is one joule each second.
        expectations:
          - id: unit
            answers: [the watt (W)]
            hints:
              - What is printed on a kettle or a light bulb?
        misconceptions:
          - id: energy
            answers: [the joule]
            correction: That is the unit of energy. Power is how fast energy is transferred.
      - id: renewables
        text: Name two renewable sources of energy.
        summary: Sunlight, wind, flowing water, tides, waves, the Earth's heat and plant matter are all replaced as fast as we use them.
        expectations:
          - id: sources
            answers:
              - "Any two of: solar (sun | sunlight), wind, hydroelectric (water), tidal (tides), waves, geothermal, biomass (biofuel | wood)"
            hints:
              - Which ways of making electricity burn no fuel that was dug out of the ground?
      - id: falling
        text: On the Moon, a hammer and a feather that are dropped together land together. Why?
        summary: The Moon has no air to hold the feather back, and gravity alone gives every object the same acceleration.
        expectations:
          - id: no-air
            answers:
              - There is no air resistance on the Moon.
              - The Moon has no atmosphere to slow the feather.
            hints:
              - What makes a feather drift down slowly on Earth?
            prompts:
              - {text: What does the Earth have around it that the Moon lacks?, answer: air | atmosphere}
          - id: same-acceleration
            answers:
              - Gravity gives all objects the same acceleration, whatever their mass.
              - Heavy and light things speed up at the same rate in free fall.
            hints:
              - The hammer is pulled harder, but it is also harder to get moving. What follows?
            prompts:
              - {text: What quantity is equal for all things in free fall?, answer: acceleration}
        misconceptions:
          - id: no-gravity
            answers: [There is no gravity on the Moon., Things are weightless on the Moon.]
            correction: The Moon does pull on things, about a sixth as strongly as the Earth does.
