# Short answers to single claims, as a tutoring dialogue has them and the rating sets do not.
# They are model-written and model-labelled. Items are parted by " | ".
# Under each question: the wordings of a claim, and answers that are correct, contradictory, partial or irrelevant.

Why do leaves need sunlight?:
  - wordings: Light supplies the energy for photosynthesis.
    correct: photosynthesis is powered by the sun | they use its energy to make their food | for photosynthesis | leaf need light for do the photosynthesis | without light they can't photosynthesise | Sunlight drives the reaction that makes sugar in the plant.
    contradictory: Light does not supply energy for photosynthesis. | Photosynthesis supplies the energy for light. | Photosynthesis happens best in the dark.
    partial: they need energy
    irrelevant: Leaves are green. | to keep warm | Sunlight comes from the sun. | Light supplies the energy for digestion. | leaves fall off in autumn
  - wordings: Plants take in carbon dioxide and release oxygen.
    correct: carbon dioxide goes in and oxygen comes out | they absorb CO2 and give off oxygen | plant is take the carbon dioxide and make oxygen | Oxygen is released and carbon dioxide is taken in.
    contradictory: Plants take in oxygen and release carbon dioxide. | Plants take in nitrogen and release oxygen. | Plants never release oxygen.
    partial: they make oxygen | Plants take in carbon dioxide.
    irrelevant: Carbon dioxide and oxygen are gases. | plants take in water through their roots
What does insulin do?:
  - wordings: Insulin lowers the level of sugar in the blood. | It makes cells take up glucose.
    correct: brings your blood sugar down | it reduces blood glucose | lowers sugar | it tells cells to absorb sugar | insulin make sugar of blood more low | stops your blood sugar from getting too high | helps glucose get out of the bloodstream and into cells
    contradictory: Insulin raises the level of sugar in the blood. | it doesn't lower blood sugar | It makes cells release glucose. | sugar lowers the insulin in the blood
    partial: something to do with blood sugar | it affects glucose
    irrelevant: Insulin is a hormone. | diabetics inject it | Insulin lowers the level of salt in the blood. | there is sugar in fruit
  - wordings: It is made in the pancreas.
    correct: the pancreas produces it | comes from the pancreas | pancreas | insulin is secreted by beta cells in your pancreas
    contradictory: It is made in the liver. | the kidneys make it | It isn't made in the pancreas. | the pancreas, the liver or the kidney
    irrelevant: The pancreas is behind the stomach. | it is made all day long
Why do we have seasons?:
  - wordings: The Earth's axis is tilted.
    correct: because of the tilt | the planet leans to one side as it goes round the sun | earth is at an angle | the axis of earth it is tilt | our planet isn't upright, it's slanted about 23 degrees | axial tilt
    contradictory: The Earth's axis is not tilted. | The Earth's axis is straight up and down. | The Sun's axis is tilted.
    partial: it has to do with the axis
    irrelevant: The Earth spins on its axis. | we are closer to the sun in summer | there are four seasons | The Earth is round.
  - wordings: In summer, sunlight strikes the ground more directly.
    correct: the rays hit us straighter in summer | summer has more direct sunlight | in winter the light comes in less directly | the sun is more overhead in summer so its light is more concentrated
    contradictory: In winter, sunlight strikes the ground more directly. | In summer the light is less direct. | sunlight hits at the same angle all year
    irrelevant: Summer is hot. | in summer the ground is dry | sunlight takes eight minutes to get here
What happens to the price of a good when demand rises and supply stays fixed?:
  - wordings: The price goes up.
    correct: it increases | rises | gets more expensive | higher | it will cost more | price is go up | sellers can charge more for it | It climbs, because buyers compete for the same stock.
    contradictory: It falls. | the price drops | it gets cheaper | it stays the same | The price does not go up. | nothing happens to it | it goes up or down
    partial: it changes
    irrelevant: Demand goes up. | prices are set in dollars | people want the good | supply is how much there is
Why does a central bank raise interest rates?:
  - wordings: Higher rates make borrowing more expensive.
    correct: loans cost more | it gets pricier to take out a mortgage or a loan | borrow money become more expensive | so that credit isn't as cheap | people have to pay more on their debts
    contradictory: Higher rates make borrowing cheaper. | loans cost less | Borrowing is no more expensive than before.
    irrelevant: Banks lend money. | the rate is a percentage | borrowing is common | Higher rates make the news.
  - wordings: The aim is to reduce inflation. | It wants to slow the rise in prices.
    correct: to fight inflation | keep prices from going up so fast | to get inflation under control | curb inflation | for make inflation more small | inflation is too high and they want to cool it off
    contradictory: to increase inflation | it wants prices to rise faster | It has nothing to do with inflation.
    irrelevant: The aim is to reduce unemployment. | to make a profit | Inflation is measured every month. | the aim is clear
Why did many Irish people emigrate in the 1840s?:
  - wordings: A blight destroyed the potato crop.
    correct: the potatoes got a disease and rotted | potato blight | their potato harvest failed | the potato crop was wiped out by a fungus | disease is kill the potatos
    contradictory: A blight destroyed the wheat crop. | The potato crop was very good. | the blight never touched the potatoes
    partial: something happened to the potatoes
    irrelevant: Irish people ate potatoes. | they went to America | A war destroyed the cities. | potatoes come from Peru
  - wordings: People were starving.
    correct: there was a famine | they had nothing to eat | hunger | not enough food | lots of them were dying of starvation | peoples was very hungry
    contradictory: People had plenty to eat. | nobody was starving
    irrelevant: People were travelling. | they spoke Irish | ships were cheap | People were singing.
Who can veto a bill in the United States, and how is a veto overridden?:
  - wordings: The President can veto a bill.
    correct: the president | the president has veto power | bills can be vetoed by the President | president is can refuse to sign it
    contradictory: The Supreme Court can veto a bill. | The President cannot veto a bill. | the Senate | the president or the senate or the courts
    irrelevant: The President lives in the White House. | a bill is a proposed law
  - wordings: Two thirds of both houses of Congress must vote to override it.
    correct: a 2/3 vote in the House and the Senate | congress needs a two-thirds majority in both chambers | both houses pass it again with two thirds
    contradictory: Half of both houses of Congress must vote to override it. | three quarters of both houses must vote for it | A veto can never be overridden.
    partial: Congress votes on it | both houses have to agree
    irrelevant: Congress has two houses. | people vote in November
Why does ice float on water?:
  - wordings: Ice is less dense than liquid water.
    correct: lower density | water is denser than ice | it's not as dense | the same volume of ice weighs less | ice have less density that water | because its density is smaller than the water's
    contradictory: Ice is denser than liquid water. | Liquid water is less dense than ice. | they have the same density | it is more dense
    partial: density | ice is light
    irrelevant: Ice is colder than liquid water. | ice is frozen water | Ice is less common than liquid water. | icebergs float in the sea
  - wordings: Water expands when it freezes.
    correct: it takes up more room as a solid | freezing makes the molecules spread further apart | water get bigger when is freeze | its volume increases on freezing
    contradictory: Water contracts when it freezes. | it shrinks as it turns to ice | water doesn't expand when frozen
    irrelevant: Water freezes at zero degrees. | Water bubbles when it boils. | water is a liquid
At what temperature does pure water boil at sea level?:
  - wordings: It boils at 100 degrees Celsius.
    correct: 100 | 100 °C | one hundred degrees | a hundred celsius | water is boil in 100 degree | about 100C | The boiling point is 100 degrees Celsius.
    contradictory: It boils at 90 degrees Celsius. | 100 degrees Fahrenheit | zero | -100 degrees Celsius | 50 or 100 or 150 | 1000 degrees
    partial: when it is very hot
    irrelevant: It is measured in degrees Celsius. | it turns to steam | It boils in a kettle.
What does a catalyst do in a reaction?:
  - wordings: A catalyst speeds up the reaction.
    correct: makes it go faster | increases the rate | it accelerates things | the reaction takes less time | reaction become more quick | quicker reaction
    contradictory: It slows the reaction down. | the rate stays the same | it stops the reaction | A catalyst does not speed anything up.
    partial: it changes the rate
    irrelevant: Enzymes are catalysts. | A catalyst colours the reaction. | reactions make new substances
  - wordings: It lowers the activation energy.
    correct: less energy is needed to get it started | reduces activation energy | it gives a pathway with a smaller energy barrier | the activation energy is decreased
    contradictory: It raises the activation energy. | more energy is needed to start
    partial: something with activation energy
    irrelevant: It lowers the temperature. | energy is measured in joules | it gives off energy
  - wordings: The catalyst is not used up.
    correct: it's still there at the end | it doesn't get consumed | you can reuse it | it comes out unchanged | catalyst no finish in the reaction, it stay
    contradictory: The catalyst is used up. | it gets consumed | it is all gone by the end
    irrelevant: The catalyst is used in cars. | The catalyst is not cheap. | it is a metal
What do red blood cells do?:
  - wordings: They carry oxygen from the lungs to the tissues.
    correct: transport oxygen around the body | they deliver O2 to your cells | bring oxygen to tissues from the lungs | they is carry the oxygen for all body | haemoglobin in them picks up oxygen in the lungs and drops it off in the muscles and organs | carry oxygen
    contradictory: They carry oxygen from the tissues to the lungs. | They carry no oxygen. | They carry nitrogen from the lungs to the tissues.
    partial: they carry stuff around
    irrelevant: They fight infection. | they are red | The lungs are full of oxygen. | they are made in bone marrow | They carry hormones.
How does a vaccine protect you?:
  - wordings: It trains the immune system to recognise a germ. | The body makes antibodies against the germ.
    correct: teaches your body what the virus looks like | you produce antibodies | your defences learn to spot the pathogen | body is learn for know the microbe | it gives your immune cells a preview so they know what to attack
    contradictory: It stops the immune system from recognising the germ. | The germ makes antibodies against the body. | The body makes no antibodies.
    partial: it involves the immune system
    irrelevant: It is given with a needle. | germs make you ill | it kills germs like an antibiotic | babies get lots of vaccines
  - wordings: A later infection is fought off more quickly.
    correct: next time you catch it you respond faster | if you get the real thing your body beats it sooner | quicker response the second time | when infection come again, body fight fast
    contradictory: A later infection is fought off more slowly. | the second time takes just as long
    irrelevant: Infections spread quickly. | you may need a booster later | your arm is sore afterwards
What is the difference between a metaphor and a simile?:
  - wordings: A simile compares using "like" or "as", while a metaphor says that one thing is another.
    correct: similes have like or as, metaphors just state it is the other thing | A metaphor calls something another thing directly, but a simile uses the words like or as to compare. | simile use like and as for compare, metaphor say it is that thing
    contradictory: A metaphor compares using "like" or "as", while a simile says that one thing is another. | There is no difference.
    partial: A simile uses like or as. | a metaphor says something is something else | they both compare things
    irrelevant: Poets use them. | a simile is shorter
Why does a contract need consideration?:
  - wordings: Each party must give something of value.
    correct: both sides have to put in something worth something | there has to be an exchange of value | everyone involved gives up money, goods or a service | each person must to give valuable thing
    contradictory: Only one party must give something of value. | Neither party has to give anything. | nothing of value is needed
    partial: money is involved
    irrelevant: Each party must sign it. | you have to think carefully | contracts are legal documents | Each party must give a name.
  - wordings: A bare promise cannot be enforced in court.
    correct: a judge won't make you keep a mere promise | just promising isn't legally binding | otherwise it's unenforceable | you can't sue over a simple promise
    contradictory: A bare promise can be enforced in court. | any promise is binding
    irrelevant: Courts are slow. | it's wrong to break a promise | A bare promise cannot be written down.
Why do scientists use a control group?:
  - wordings: It gives a baseline to compare the treated group with.
    correct: for comparison | so you can see what would have happened without the treatment | something to measure the results against | as a baseline | for compare with group who take the drug
    contradictory: The control group is never compared with the treated group. | so that everyone gets the treatment
    irrelevant: to control the people | It gives the scientists more work. | groups should be large | the treated group gets the drug | scientists do experiments
  - wordings: The control group does not receive the treatment.
    correct: they get a placebo instead of the real drug | it is left untreated | no treatment for them | control group not take the treatment
    contradictory: The control group receives the treatment. | they get a double dose
    irrelevant: The control group does not receive a salary. | treatments can be expensive
Why is the median often used for house prices?:
  - wordings: The median is not affected by a few extreme values.
    correct: outliers don't change it | a couple of mansions won't skew it | it resists outliers | unlike the mean it ignores really big or small prices | very big value is not affect the median
    contradictory: The median is strongly affected by extreme values. | outliers pull it up a lot | The mean is not affected by extreme values.
    partial: because of outliers
    irrelevant: The median is the middle value. | houses are expensive | it is easy to say | A few houses are extreme.
How many degrees do the angles of a triangle add up to?:
  - wordings: 180 degrees
    correct: 180 | one hundred and eighty | They sum to 180°. | the total is always 180 degrees | it make 180
    contradictory: 360 | ninety degrees | 18 degrees | not 180 | 90, 180 or 360
    irrelevant: A triangle has three sides. | degrees | you use a protractor
What does the derivative of a function tell you?:
  - wordings: It gives the rate of change of the function. | It is the slope of the tangent line.
    correct: how fast it's changing | the gradient | slope at a point | how steep the graph is there | it tell speed of the changing | instantaneous rate of change
    contradictory: It gives the area under the curve. | it says nothing about the slope
    partial: something about change
    irrelevant: It gives the name of the function. | it's part of calculus | a line is straight | you write it dy/dx
Why does a dropped ball speed up as it falls?:
  - wordings: Gravity pulls it towards the Earth.
    correct: gravity | the earth attracts it | its weight keeps pulling it down | because of gravitational force | the gravity is pull ball to ground
    contradictory: Gravity pushes it away from the Earth. | there is no gravity acting on it | Magnetism pulls it towards the Earth.
    irrelevant: The ball is round. | The Earth is large. | it bounces | the air is thin
  - wordings: Potential energy is converted into kinetic energy.
    correct: it loses potential energy and gains kinetic | stored energy from its height turns into movement energy | potential becomes kinetic | its kinetic energy comes from potential energy
    contradictory: Kinetic energy is converted into potential energy. | Potential energy is converted into chemical energy. | no energy is converted
    partial: it has kinetic energy | energy is converted
    irrelevant: Energy is measured in joules. | it has the potential to break
Why do you see lightning before you hear thunder?:
  - wordings: Light travels faster than sound.
    correct: sound is slower than light | light is quicker | the sound takes longer to reach you | light is more fast that the sound | the flash gets to you almost instantly but noise moves much more slowly
    contradictory: Sound travels faster than light. | light is slower | They travel at the same speed. | Light does not travel faster than sound.
    partial: they have different speeds
    irrelevant: Your eyes are in front of your ears. | Light and sound are waves. | thunder is loud | Light travels in straight lines.
What causes the tides?:
  - wordings: The Moon's gravity pulls on the oceans.
    correct: the moon | the sea is attracted by the moon | gravitational pull of the moon | moon is pulling water of the sea | lunar gravity tugs the water
    contradictory: The oceans' gravity pulls on the Moon. | The Moon has no effect on the oceans. | The wind pushes on the oceans.
    partial: gravity
    irrelevant: There are two tides a day. | The Moon shines on the oceans. | oceans are salty | boats
Why is it drier on the far side of a mountain range?:
  - wordings: Air cools as it rises over the mountains.
    correct: the air gets colder going up | rising air loses heat | when air go up it become cold | as it's forced uphill its temperature drops
    contradictory: Air warms as it rises over the mountains. | the air stays the same temperature
    partial: the air rises
    irrelevant: Mountains are high. | The air is clean in the mountains. | planes fly over the mountains
  - wordings: Most of the rain falls on the side that faces the wind.
    correct: it rains on the windward side | the clouds dump their water before they get over the top | the moisture is dropped on the slope the wind hits first
    contradictory: Most of the rain falls on the side away from the wind. | no rain falls on the windward side
    irrelevant: It is windy up there. | rain is made of water | Most of the people live on the side that faces the sea.
What is classical conditioning?:
  - wordings: A neutral stimulus comes to trigger a response after being paired with one that already does.
    correct: you pair a neutral thing with something that causes a reaction until it causes the reaction by itself | learning to respond to a signal because it keeps coming together with another stimulus | like a bell being linked with food so the bell alone makes the dog drool
    contradictory: A neutral stimulus never comes to trigger a response. | behaviour is shaped by rewards and punishments, not by pairing
    partial: learning by association | it involves a stimulus and a response
    irrelevant: Pavlov was Russian. | a type of exercise | it is in psychology
Why should raw chicken be kept in the fridge?:
  - wordings: Cold slows the growth of bacteria.
    correct: germs multiply more slowly when it's cold | so bacteria don't grow as fast | bacteria grow quicker in the warm | low temperature make bacteria grow slow | keeps microbes like salmonella from breeding quickly
    contradictory: Cold speeds up the growth of bacteria. | bacteria grow faster in the cold | cold has no effect on bacteria
    partial: because of bacteria
    irrelevant: The fridge is cold. | it tastes better | Cold slows the cook down. | chicken has protein
What does yeast do in bread dough?:
  - wordings: Yeast ferments sugar and produces carbon dioxide.
    correct: it eats the sugar and gives off CO2 | turns sugars into carbon dioxide gas | carbon dioxide is made when it ferments the sugar | yeast eat sugar and make the carbon dioxide
    contradictory: Yeast ferments carbon dioxide and produces sugar. | Yeast ferments sugar and produces oxygen. | it doesn't make any gas
    partial: it eats sugar | it makes a gas
    irrelevant: Yeast is a fungus. | sugar is sweet
  - wordings: The gas makes the dough rise.
    correct: bubbles puff it up | it makes the bread expand | dough gets bigger from the trapped gas | so it rises
    contradictory: The gas makes the dough sink. | it keeps the dough flat
    irrelevant: The gas heats the oven. | dough is sticky | The salt makes the dough tasty.
How does the length of a pipe affect its pitch?:
  - wordings: A longer pipe gives a lower pitch.
    correct: longer means deeper | shorter pipes sound higher | the longer the lower | pitch drops as length increases | pipe more long, sound more low
    contradictory: A longer pipe gives a higher pitch. | A shorter pipe gives a lower pitch. | length makes no difference
    partial: it changes the note
    irrelevant: A longer pipe is heavier. | organs have pipes | pitch is how high a note is
Why do firms divide labour into small tasks?:
  - wordings: Workers become more skilled at a task that they repeat.
    correct: practice makes them better at it | doing the same job over and over you get really good | specialising builds expertise | worker do same thing many time so he become expert
    contradictory: Workers become less skilled at a task that they repeat. | repeating a job doesn't improve anybody
    irrelevant: Workers become bored. | firms have many workers | tasks are small | Workers are paid weekly.
  - wordings: Output per worker rises.
    correct: productivity goes up | each person makes more | they get more done | more efficient
    contradictory: Output per worker falls. | each person produces less
    irrelevant: The number of workers rises. | output is what is made | factories are noisy
What is the role of mRNA?:
  - wordings: mRNA carries the genetic code from the nucleus to the ribosome.
    correct: takes the DNA's instructions out of the nucleus to ribosomes | it's a messenger bringing the gene's message to the ribosome | it bring code from nucleus to ribosome | the ribosome gets the genetic information from the nucleus through it
    contradictory: tRNA carries the genetic code from the nucleus to the ribosome. | mRNA carries the genetic code from the ribosome to the nucleus. | mRNA carries amino acids to the ribosome.
    partial: it carries the code | it goes to the ribosome
    irrelevant: It has a single strand. | The nucleus holds DNA. | it is in vaccines
Which organelle releases energy from food?:
  - wordings: the mitochondria
    correct: mitochondria | The mitochondrion does. | its the mitocondria | Energy is released in the mitochondria by respiration.
    contradictory: the nucleus | chloroplasts | not the mitochondria | the ribosome does it | nucleus, ribosome, mitochondria, vacuole
    irrelevant: food has energy | an organelle in the cell
Which is the better conductor of heat, copper or wood?:
  - wordings: Copper conducts heat better than wood.
    correct: copper | copper is better | wood is worse | the metal one, copper | Heat passes through copper more easily.
    contradictory: wood | Wood conducts heat better than copper. | they're the same | copper is worse
    irrelevant: Copper is shiny. | wood burns | heat is energy
Does a heavier stone fall faster than a light one in a vacuum?:
  - wordings: No, they fall at the same rate.
    correct: no, same speed | they hit the ground together | No. Both accelerate equally. | they fall equally fast | no because mass doesn't matter, the rate is the same
    contradictory: Yes, it falls faster. | yes | the light one falls faster | they fall at different rates
    partial: "no"
    irrelevant: A vacuum has no air. | stones are hard
When did the Second World War end?:
  - wordings: It ended in 1945.
    correct: 1945 | in 1945 | the war was over by September 1945 | war is finish at 1945
    contradictory: 1918 | It ended in 1954. | 1939 | It began in 1945. | 1944 or 1945
    irrelevant: It ended in victory. | a long time ago | Germany lost
Why do birds migrate?:
  - wordings: They move to places where there is more food.
    correct: to find food | there's nothing to eat in winter so they leave | they follow their food supply | for search the food in other place | insects and seeds are more plentiful where they're going
    contradictory: They move to places where there is less food. | food has nothing to do with it
    irrelevant: They move in flocks. | birds have wings | They move to places where there is more noise. | some go thousands of miles
  - wordings: They travel to breed in safer places.
    correct: to nest where there are fewer predators | so they can raise chicks somewhere safe | safer breeding grounds
    contradictory: They travel to breed in more dangerous places. | they don't breed there
    partial: to lay eggs
    irrelevant: They travel at night. | travelling is tiring
What is a primary key for?:
  - wordings: It uniquely identifies each row of a table.
    correct: gives every record its own id | so no two rows can be confused | unique identifier | to tell the rows apart | it make each row is unique for find it
    contradictory: It can be the same for many rows. | It uniquely identifies each column of a table. | it doesn't identify rows
    partial: it is for finding things
    irrelevant: It unlocks the database. | tables have rows | It sorts each row of a table. | usually a number
Why use version control?:
  - wordings: You can go back to an earlier version of your work.
    correct: undo mistakes | lets you restore old code | if you break something you can roll it back | can return to version of before | it keeps a history so previous states can be recovered
    contradictory: You cannot go back to an earlier version. | old versions are thrown away
    irrelevant: Git is popular. | You can go back to work. | it makes the code run faster | versions have numbers
  - wordings: Several people can work on the same files at once.
    correct: collaboration | a team can edit the project together without overwriting each other | many developer can working in same time | you and your teammates can change things in parallel
    contradictory: Only one person can work on the files at once. | people can't share files
    irrelevant: Several files can be large. | people like it | files are kept in folders
What does a fuse do?:
  - wordings: It melts and breaks the circuit when the current is too high.
    correct: blows if there's too much current, cutting the power | the wire burns through on an overload so electricity stops flowing | when current is very big it melt and circuit is open | cuts off the circuit if too many amps flow
    contradictory: It melts and breaks the circuit when the current is too low. | it keeps the circuit going when current is high | It increases the current.
    partial: it melts | it is for safety
    irrelevant: It is in the plug. | current is measured in amps | it stores electricity
Why are wetlands worth protecting?:
  - wordings: Wetlands absorb flood water.
    correct: they soak up heavy rain like a sponge | flood protection | they stop towns downstream from flooding | wetland is hold the water when flood come
    contradictory: Wetlands cause floods. | they can't hold any flood water
    irrelevant: Wetlands are wet. | floods are dangerous | Wetlands absorb sunlight. | they look nice
  - wordings: They are a habitat for many species.
    correct: lots of animals and plants live there | biodiversity | home to birds, frogs and fish | many animal is living in there
    contradictory: Few species can live in them. | nothing lives there
    irrelevant: They are a nuisance for many farmers. | a species is a kind of organism | they're muddy
What is opportunity cost?:
  - wordings: It is the value of the best alternative that you give up.
    correct: what you miss out on by choosing something else | the next best option you sacrificed | the benefit of the thing you didn't pick | is value of other best choice that you lose
    contradictory: It is the value of the worst alternative that you give up. | It is the value of the option that you choose. | you don't give anything up
    partial: it's about alternatives
    irrelevant: It is the price on the label. | a term in economics | the cost of an opportunity | It is the value of your house.
Why does sweating cool you down?:
  - wordings: Evaporation takes heat from the skin.
    correct: as the sweat dries it carries warmth away | water turning to vapour uses your body heat | evaporative cooling | sweat evaporate and take the hot from skin | your skin loses heat when the moisture evaporates
    contradictory: Evaporation adds heat to the skin. | Condensation takes heat from the skin. | The skin takes heat from evaporation.
    partial: it evaporates | you lose heat
    irrelevant: Sweat is salty. | The skin has pores. | you sweat when you run | sweat is wet
Which is nearer to the Sun, Venus or Mars?:
  - wordings: Venus is nearer to the Sun than Mars.
    correct: Venus | venus is | it's venus | Venus is closer | Mars is further away
    contradictory: Mars | mars is closer | Venus is further away
    irrelevant: Venus is hot. | They are planets.
Is an octave a larger or a smaller interval than a fifth?:
  - wordings: An octave is a larger interval than a fifth.
    correct: larger | it is larger | bigger | a fifth is smaller
    contradictory: smaller | it is smaller | they are equal
    irrelevant: an interval | Both are in music.
Which came first, the Bronze Age or the Iron Age?:
  - wordings: The Bronze Age came before the Iron Age.
    correct: bronze | the Bronze Age | bronze came first | The Iron Age came after the Bronze Age.
    contradictory: iron | the Iron Age | The Iron Age came before the Bronze Age.
    irrelevant: Bronze is an alloy. | long ago
Is lemon juice an acid or a base?:
  - wordings: Lemon juice is an acid, with a low pH.
    correct: an acid, its pH is low | acidic, with a pH of about 2
    partial: it has a pH
    contradictory: a base | it is a base with a high pH
    irrelevant: Lemons are yellow.
Why did the Titanic sink?:
  - wordings: It struck an iceberg, which tore open its hull.
    correct: hit an iceberg and got a hole in it | the ship crashed into ice and water poured through the side | ship is hit the iceberg and the hull broke | an iceberg ripped its side
    contradictory: It never struck an iceberg. | It struck a mine, which tore open its hull. | It struck a reef, which tore open its hull.
    partial: it had a hole
    irrelevant: It was sailing to New York. | icebergs are made of fresh water
Why did so many passengers on the Titanic die?:
  - wordings: There were too few lifeboats.
    correct: not enough lifeboats | no lifeboats for half of them | a shortage of boats to escape in | the boats could only take some of the people on board | lifeboat is not enough for all people
    contradictory: There were too many lifeboats. | There were plenty of lifeboats. | There were too few doctors.
    partial: something about the lifeboats
    irrelevant: The passengers were rich. | lifeboats are made of wood
Why can nobody hear a sound in space?:
  - wordings: Sound needs a medium to travel through, and space is a vacuum.
    correct: no air to carry it | there is nothing there for the vibrations to move through | no medium | it's a vacuum so the waves have no particles to pass along | in space is not air so sound cannot to travel
    contradictory: Sound needs no medium to travel through. | Space is full of air. | Light needs a medium to travel through, and space is a vacuum.
    partial: sound is a vibration
    irrelevant: Space is very big. | astronauts wear helmets
Why did sailors get scurvy?:
  - wordings: Their diet lacked vitamin C.
    correct: no vitamin C | vitamin C deficiency | they weren't eating any fresh fruit, so they didn't get vitamin C | they not eat the vitamin C | too little vitamin C in what they ate
    contradictory: Their diet lacked vitamin D. | Their diet lacked iron. | They ate too much vitamin C.
    partial: bad food
    irrelevant: They were at sea. | scurvy makes the gums bleed
Why does a plant in a dark cupboard die?:
  - wordings: It cannot make food without light.
    correct: no light so no food | no photosynthesis | it starves because it needs sunshine to produce sugar | plant need the light for make food | it's too dark to photosynthesise
    contradictory: It makes more food in the dark. | It cannot make food without soil. | It does not need light.
    partial: it is dark
    irrelevant: Cupboards are made of wood. | the leaves turn yellow
Why do fish die in a pond that is covered in algae?:
  - wordings: Bacteria that rot the dead algae use up the oxygen in the water.
    correct: no oxygen left after the algae rot | decomposers breaking down the algae take all the oxygen | the water runs out of oxygen when bacteria eat the dead algae | bacteria is use all oxygen when algae die
    contradictory: Bacteria add oxygen to the water. | Bacteria that rot the dead algae use up the salt in the water.
    partial: the algae die | bacteria
    irrelevant: Algae are green. | fish breathe with gills
What did the printing press change?:
  - wordings: Books became cheaper to produce.
    correct: cheaper books | it cost much less to make a book | ordinary people could afford books | book is become more cheap | it brought down the price of books
    contradictory: Books became dearer to produce. | Clothes became cheaper to produce. | Books cost the same as before.
    partial: it changed books
    irrelevant: Gutenberg was German. | books were written in Latin
  - wordings: Ideas spread more quickly.
    correct: faster spread of ideas | news and knowledge got around in far less time | new thinking could reach lots of people fast | idea can go to people more fast
    contradictory: Ideas spread more slowly. | Diseases spread more quickly.
    partial: people had ideas
    irrelevant: Presses use ink.
Why was the Berlin Wall built?:
  - wordings: To stop East Germans from fleeing to the West.
    correct: to keep people from escaping East Germany | so nobody could leave for West Berlin | too many were running away to the west and the government wanted to end that | for east people not go to west | to prevent defections
    contradictory: To stop West Germans from fleeing to the East. | To help East Germans to flee to the West. | To stop East Germans from trading with the West.
    partial: to divide people
    irrelevant: It fell in 1989. | Berlin is in Germany
What did Magna Carta establish?:
  - wordings: The king is subject to the law.
    correct: even the monarch has to obey the law | no one is above the law, not even the king | rule of law applies to kings | king must to follow law also | it put legal limits on royal power
    contradictory: The king is above the law. | The law is subject to the king. | The king is subject to the Pope.
    partial: something about the king
    irrelevant: It was sealed at Runnymede. | the king was called John
How did the Black Death reach people?:
  - wordings: It was carried by fleas that lived on rats.
    correct: rat fleas | flea bites, and the fleas came off rats | rats had fleas that passed it on | the flea of rat is bring it
    contradictory: It was carried by mosquitoes that lived in marshes. | It was carried by fleas that lived on horses. | It was carried by rats that lived on fleas.
    partial: animals
    irrelevant: It killed a third of Europe. | rats live in sewers
Why did wages rise after the Black Death?:
  - wordings: Workers were scarce.
    correct: labour shortage | not enough workers | so many had died that lords had to compete for the few peasants left | no one left to work the land | is few worker
    contradictory: Workers were plentiful. | Horses were scarce. | There were too many workers.
    partial: people died
    irrelevant: Wages were paid in silver.
Why did the Romans build straight roads?:
  - wordings: So that armies could move quickly.
    correct: fast troop movement | to get soldiers from place to place in less time | the legions could march there sooner | for army can go fast
    contradictory: So that armies would move slowly. | So that rivers could move quickly.
    partial: for the army
    irrelevant: Roads were made of stone. | Rome is in Italy
What was the main cause of the American Civil War?:
  - wordings: The states disagreed about slavery.
    correct: slavery | the South wanted to keep slaves and the North did not | a dispute over owning slaves | north and south is fight because of slave
    contradictory: The states agreed about slavery. | The states disagreed about religion. | It had nothing to do with slavery.
    partial: the states disagreed
    irrelevant: Lincoln was tall. | it lasted four years
What is a tariff?:
  - wordings: A tax on imported goods.
    correct: import tax | a duty you pay on things brought in from abroad | the government charges money on foreign products | is tax for the goods from other country
    contradictory: A tax on exported goods. | A tax on income. | A subsidy on imported goods. | A ban on imported goods.
    partial: a tax
    irrelevant: Goods travel by ship. | trade is important
What is a recession?:
  - wordings: A period in which the economy's output shrinks.
    correct: falling GDP | when the country produces less than before for a while | negative growth | economy is go down for some months | the economy contracts
    contradictory: A period in which the economy's output grows. | A period in which the country's population shrinks.
    partial: a bad time
    irrelevant: Economists study it. | output is measured yearly
What happens when a price ceiling is set below the market price?:
  - wordings: There is a shortage, because buyers want more than sellers will supply.
    correct: demand exceeds supply so there isn't enough | a shortage since demand is bigger than supply | people want to buy more than is on offer and it runs out | buyer want more but seller give less so shortage
    contradictory: There is a surplus, because sellers supply more than buyers want. | There is a shortage, because sellers want more than buyers will supply.
    partial: buyers like it
    irrelevant: Ceilings are set by law. | prices are in dollars
Why do investors hold many different shares?:
  - wordings: Spreading money across them reduces risk.
    correct: diversification lowers risk | so that one failure doesn't wipe them out | less risk | not putting all your eggs in one basket makes it safer | for the risk is more small
    contradictory: Spreading money across them increases risk. | Spreading money across them reduces tax.
    partial: because of risk
    irrelevant: Shares are traded on exchanges. | investors have money
What is a public good?:
  - wordings: Something that nobody can be excluded from using.
    correct: you can't stop anyone from using it | it is non-excludable | everyone gets to benefit whether they pay or not | all people can use, nobody can block them
    contradictory: Something that anybody can be excluded from using. | Something that only payers can use.
    partial: something for people
    irrelevant: Goods are sold in shops. | the public votes
Why does Macbeth murder Duncan?:
  - wordings: He wants to become king.
    correct: ambition for the throne | to take the crown for himself | so he can rule Scotland | he want be the king | to be king
    contradictory: He does not want to become king. | He wants to become rich. | Duncan wants to become king.
    partial: he wants something
    irrelevant: Duncan is asleep. | Macbeth is Scottish
Why does Hamlet stage a play?:
  - wordings: To find out whether Claudius is guilty.
    correct: to test Claudius's guilt | he wants to see from his uncle's reaction if he really did the murder | to catch Claudius out | for know if Claudius is killer
    contradictory: To find out whether Polonius is guilty. | To find out whether Claudius is ill.
    partial: because of Claudius
    irrelevant: He likes actors. | the play is in Denmark
What is personification?:
  - wordings: Giving human qualities to something that is not human.
    correct: describing an object as if it were a person | when things or animals act like people | human traits for non-human things | thing is do like a human
    contradictory: Giving animal qualities to a human. | Giving musical qualities to something that is not human.
    partial: a way of describing things
    irrelevant: Poets use it. | humans have qualities
What is alliteration?:
  - wordings: Repeating the same sound at the start of nearby words.
    correct: words close together that begin with the same sound | same first sound again and again | repetition of initial sounds | many word is start with same sound
    contradictory: Repeating the same sound at the end of nearby words. | Repeating the same idea at the start of nearby chapters.
    partial: repeating something
    irrelevant: It is used in poems. | words have sounds
What is an unreliable narrator?:
  - wordings: A storyteller whose account cannot be trusted.
    correct: you can't believe what they tell you | the person telling the story may be lying or mistaken | an untrustworthy storyteller | narrator who not say the true
    contradictory: A storyteller whose account can be trusted. | A villain whose account cannot be trusted.
    partial: the one who tells the story
    irrelevant: Novels have chapters.
How does Scrooge change?:
  - wordings: He becomes generous.
    correct: he starts giving to others | from mean to kind and giving | he stops being a miser | he is become generous man | he shares his money
    contradictory: He becomes meaner. | He becomes ill. | He does not change.
    partial: he is different
    irrelevant: He sees three ghosts. | it is Christmas
What do the kidneys do?:
  - wordings: They filter waste out of the blood.
    correct: clean the blood | blood filtration | they remove toxins from your bloodstream and make urine | kidney is take out the waste from blood
    contradictory: They filter waste out of the air. | They add waste to the blood. | They filter oxygen out of the blood.
    partial: something with blood
    irrelevant: We have two of them. | they are shaped like beans
Where does gas exchange take place in the lungs?:
  - wordings: Gases are exchanged in the alveoli.
    correct: alveoli | in the tiny air sacs | it happens across the walls of the alveoli | in alveoli is change the gas
    contradictory: Gases are exchanged in the trachea. | in the bronchi | Gases are exchanged in the stomach.
    partial: deep inside
    irrelevant: The lungs are in the chest.
Where does the pulmonary artery take blood?:
  - wordings: It carries blood from the heart to the lungs.
    correct: to the lungs | lungs | out of the heart and over to the lungs | it bring blood to lung
    contradictory: It carries blood from the lungs to the heart. | It carries blood from the heart to the brain. | to the legs | It carries blood from the heart to the body.
    partial: away from the heart
    irrelevant: Blood is red. | arteries have thick walls
What do white blood cells do?:
  - wordings: They destroy germs that enter the body.
    correct: fight infection | kill bacteria and viruses | they attack pathogens | they is killing the germ in body | defence against disease
    contradictory: They feed germs that enter the body. | They destroy food that enters the body. | Germs destroy them.
    partial: they help the body
    irrelevant: They are made in bone marrow. | they are white
What does chlorophyll do?:
  - wordings: It absorbs light.
    correct: light absorption | captures sunlight | it soaks up the sun's energy | it is catch the light | traps light for the plant
    contradictory: It absorbs water. | It gives off light. | It absorbs oxygen.
    partial: something with the sun
    irrelevant: It is in leaves.
What do enzymes in the stomach do?:
  - wordings: They break down proteins.
    correct: protein digestion | they chop proteins into smaller pieces | digest protein | enzyme is breaking the protein
    contradictory: They build proteins. | They break down fats. | They break down bones.
    partial: they break things
    irrelevant: The stomach is a bag. | meat has protein
What does meiosis produce?:
  - wordings: Sex cells with half the number of chromosomes.
    correct: haploid gametes | eggs and sperm that have half the chromosomes | gametes, each with only one of every chromosome pair | it make sex cell with half chromosome
    contradictory: Sex cells with twice the number of chromosomes. | Skin cells with half the number of chromosomes.
    partial: cells | sex cells
    irrelevant: It has two stages. | chromosomes are made of DNA
Why do arctic foxes have white fur?:
  - wordings: It camouflages them in the snow.
    correct: camouflage | so they blend in and can't be seen | to hide against the snow | for other animal not see them in snow
    contradictory: It makes them stand out in the snow. | It camouflages them in the forest.
    partial: because of snow
    irrelevant: Foxes eat lemmings. | fur is soft
Why does a cactus have spines instead of leaves?:
  - wordings: Spines lose less water.
    correct: to save water | less evaporation | so it doesn't dry out | for not lose the water | water conservation
    contradictory: Spines lose more water. | Spines lose less heat.
    partial: because of water
    irrelevant: Cacti grow in Mexico. | spines are sharp
What causes earthquakes?:
  - wordings: Tectonic plates suddenly slip past each other.
    correct: plate movement | two pieces of the crust get stuck and then jerk free | the plates slide suddenly | plate of earth is move sudden
    contradictory: Tectonic plates never move. | Storm clouds suddenly slip past each other.
    partial: something underground
    irrelevant: They knock down buildings. | Japan has many
How does a delta form?:
  - wordings: A river slows down and drops its sediment.
    correct: the current gets weaker so the mud settles | deposition of silt as the river loses speed | river become slow and leave the sand
    contradictory: A river speeds up and picks up sediment. | A glacier slows down and drops its sediment.
    partial: from a river
    irrelevant: Deltas are triangular. | rivers flow to the sea
Why is the climate warming?:
  - wordings: Burning fossil fuels adds carbon dioxide, which traps heat.
    correct: CO2 from coal and oil keeps heat in | we burn petrol and gas, and the greenhouse gases hold in warmth | people burn fossil fuel and carbon dioxide is keep the heat
    contradictory: Burning fossil fuels removes carbon dioxide. | Burning fossil fuels adds oxygen, which traps heat.
    partial: pollution | burning things
    irrelevant: Summers are hot. | fossils are old
Why does iron not rust in dry air?:
  - wordings: Rusting needs water.
    correct: no water | there's no moisture for the reaction | it has to be wet to rust | without water is not rust
    contradictory: Rusting needs no water. | Rusting needs light. | Water prevents rust.
    partial: something is missing
    irrelevant: Rust is brown. | iron is a metal
Why does a bulb go out when the switch is opened?:
  - wordings: The circuit is broken, so current stops flowing.
    correct: no current because there's a gap | electricity can't get round any more | open circuit, no flow | circuit is not complete so current not go
    contradictory: The circuit is closed, so current flows. | The bulb is broken, so current stops flowing.
    partial: because of the circuit
    irrelevant: Bulbs are made of glass.
What does the separation of powers prevent?:
  - wordings: It stops any one branch from becoming too powerful.
    correct: no branch gets too much power | tyranny by one part of the government | power being concentrated in one place | one branch cannot have all the power
    contradictory: It lets one branch become all-powerful. | It stops any one company from becoming too powerful.
    partial: problems with power
    irrelevant: There are three branches. | Montesquieu was French
What does the presumption of innocence mean?:
  - wordings: The prosecution must prove guilt.
    correct: innocent until proven guilty | it's up to the state to show that you did it | the burden of proof is on the prosecutor | prosecutor must to prove he is guilty
    contradictory: The defendant must prove innocence. | The jury must prove guilt. | The prosecution need not prove guilt.
    partial: it is about proof
    irrelevant: Trials are held in court.
What is confirmation bias?:
  - wordings: Favouring evidence that supports what you already believe.
    correct: only noticing things that agree with your opinion | we look for facts that back up our views and ignore the rest | people like the information that is same as their belief
    contradictory: Favouring evidence that opposes what you already believe. | Forgetting evidence that supports what you already believe.
    partial: a kind of thinking error
    irrelevant: Psychologists study it. | evidence is important
Why does a survey need a random sample?:
  - wordings: So that the sample represents the population.
    correct: representativeness | so the people asked are typical of everyone | to avoid a biased sample | for sample is like all population
    contradictory: So that the sample differs from the population. | So that the sample pleases the population.
    partial: to be better
    irrelevant: Surveys have questions. | the population is large
Why should you warm up before sport?:
  - wordings: It lowers the risk of injury.
    correct: fewer injuries | so you don't pull a muscle | you're less likely to get hurt | injury prevention | for not get injury
    contradictory: It raises the risk of injury. | It lowers the risk of infection.
    partial: it is good for you
    irrelevant: Sport is fun. | warm-ups take ten minutes
Why do surgeons wash their hands?:
  - wordings: To avoid passing germs to the patient.
    correct: so no bacteria get into the patient | infection control | it keeps the person they operate on from being infected | for not give germ to patient
    contradictory: To pass germs to the patient. | To avoid passing heat to the patient.
    partial: to be clean
    irrelevant: Surgeons wear masks. | soap smells nice
Why did people move to cities in the Industrial Revolution?:
  - wordings: They went to find work in the factories.
    correct: factory jobs | the mills were hiring | to get employed in industry, as there was no work on the farms | they go for job in factory
    contradictory: They went to escape work in the factories. | They went to find work in the fields.
    partial: for a better life
    irrelevant: Cities were dirty. | factories had chimneys
