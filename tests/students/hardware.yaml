# Scripted students' answers to the bundled course. They are model-written, and not tuned to any matcher.
# For each expectation, `fresh`, `terse` and `learner` are right and `opposite` is wrong.

why-ram:
  fresh:
    holds: whatever you're working on at the moment, like chrome or a game, sits in ram
    speed: pulling stuff off the ssd takes way longer than grabbing it from ram
    volatile: ram gets wiped as soon as you shut down or the battery dies
    keeps: you need the drive so your documents are still there next time you turn it on
  terse:
    holds: ram hols open progams
    speed: ram way fastr
    volatile: ram erasd when powr off
    keeps: drive saves files permanantly
  learner:
    holds: RAM is keeping the programs what we are using now
    speed: RAM is more fast than the disk for read the datas
    volatile: when there is no electricity the RAM is forget all
    keeps: the disk keep the files for long time also when computer is close
  opposite:
    holds: RAM holds the programs that are not being used.
    speed: The storage drive is much faster than RAM.
    volatile: RAM keeps its contents when the power is off.
    keeps: The drive loses its files when the power is off.
  misconception:
    permanent: ram is where all your pictures and documents get kept for good

why-binary:
  fresh:
    switches: the chip is basically billions of transistors and each one is either letting current through or not
    reliable: its hard to mix up high and low voltage even if theres some interference
    patterns: if you put enough bits in a row there are millions of possible arrangements
    codes: everyone agrees on a system like ascii where a certain number means a certain letter
  terse:
    switches: transisters are on or off
    reliable: 2 states less erors from noise
    patterns: more bits more combinatons
    codes: each leter gets a number, ascii
  learner:
    switches: computer have many small switch, they can be only open or close
    reliable: with only two level the noise cannot make mistake easy
    patterns: when we put many bit together we can make very much combinations
    codes: every letter or colour have own number in a standard table
  opposite:
    switches: Transistors are never simply on or off, they have ten states.
    reliable: Two voltage levels are harder to tell apart than ten.
    patterns: Adding more bits gives you fewer patterns.
    codes: There is no agreed code for which bits stand for which letter.
  misconception:
    secrecy: its in 0s and 1s so that people cant read your private stuff

cpu-runs-program:
  fresh:
    fetch: first it grabs a line of the program out of ram
    decode: then it has to figure out what that instruction is telling it to do
    execute: it actually carries the step out, like the alu adds the numbers
    next: after that it goes to the following line and starts the whole thing over
  terse:
    fetch: fetchs instuction from memory
    decode: decods it
    execute: exectues the instruction
    next: repeats w next instrution
  learner:
    fetch: first the processor is take one instruction from the memory
    decode: after, it translate the instruction for know which operation is
    execute: then processor make the operation, for example the sum
    next: then it pass to next instruction and make again the same
  opposite:
    fetch: The memory fetches an instruction from the processor.
    decode: The processor never decodes the instruction.
    execute: The processor does not execute the instruction.
    next: The processor stops after one instruction and does not repeat the cycle.
  misconception:
    understands: the cpu is smart, it reads the program and gets what you're trying to accomplish

why-cache:
  fresh:
    waiting: otherwise the processor would be sitting around because ram takes so long to respond
    fast: its a bit of super speedy memory right on the cpu
    recent: it hangs on to the things the processor needed a moment ago
    reuse: code has lots of loops so the same few things get asked for all the time
  terse:
    waiting: ram too slow for the procesor
    fast: cache is realy fast, on chip
    recent: stores recenly used data
    reuse: progams reuse same data alot
  learner:
    waiting: the processor must to wait the RAM because RAM is slow for him
    fast: cache is memory inside of processor and is very much quick
    recent: cache is keeping the datas that was used short time before
    reuse: the programs use many times the same informations
  opposite:
    waiting: The processor is too slow to keep up with RAM.
    fast: The cache is slower than RAM.
    recent: The cache keeps the data that has not been used recently.
    reuse: Programs rarely use the same data twice.
  misconception:
    browser: its where the websites you visited get saved and you should clear it out sometimes

more-cores:
  fresh:
    parallel: with more cores it can be doing several jobs simultaneously
    threads: the app has to be coded to spread itself over the cores and lots of them arent
    dependent: sometimes you need the answer from step one before you can even begin step two
    overhead: some of the gain is eaten up by the cores having to talk to each other
  terse:
    parallel: cores run stuff at same tiem
    threads: program needs multiple threds
    dependent: some steps depnd on earlier ones
    overhead: cordinating cores takes time
  learner:
    parallel: each core can make different work in same moment
    threads: programmer must to divide the program in parts for the cores
    dependent: some step must wait the result of the step before
    overhead: the cores are losing time for communicate between them
  opposite:
    parallel: The cores cannot work at the same time.
    threads: A program does not need to be divided into threads to use all the cores.
    dependent: No step ever depends on an earlier result.
    overhead: Coordinating the cores takes no time at all.
  misconception:
    gigahertz: you multiply the ghz by how many cores so 8 cores at 2ghz is 16ghz

why-gpu:
  fresh:
    many-cores: a gpu is packed with a few thousand little processors all going at once
    same-operation: rendering and neural nets are just one kind of sum done a gazillion times
    independent: no pixel needs to know what the others came out as so they can all be done separately
    cpu-strength: regular programs have lots of ifs and go one step after another and the cpu is better for that
  terse:
    many-cores: gpu has thousnds of cores
    same-operation: same calculaton on tons of data
    independent: calcs are independant
    cpu-strength: cpu better at complex sequental stuff
  learner:
    many-cores: GPU have very many small core, CPU only few
    same-operation: in graphic we make same calculation for all the pixels
    independent: one calculation is not need the result from other calculation
    cpu-strength: CPU is more good for complicate task with many decision
  opposite:
    many-cores: A CPU has far more cores than a GPU.
    same-operation: Each pixel needs a completely different operation.
    independent: Each calculation depends on the result of the one before.
    cpu-strength: The GPU is better than the CPU at sequential tasks with many decisions.
  misconception:
    higher-clock: gpus just run at more ghz, they're the stronger chip for anything

ssd-vs-hdd:
  fresh:
    platters: inside a hard drive theres an actual disc going round with the data on it
    seek: the little needle thing has to physically get over to where the file is
    flash: ssds are all chips so nothing has to physically move
    cost: people still buy them because you can get a ton of space for not much money
  terse:
    platters: hdd has spining platters
    seek: arm has to mvoe to the data
    flash: ssd no movng parts
    cost: hdds are cheeper
  learner:
    platters: hard disk have a magnetic plate which is turning
    seek: the head must to go until the place of data and this take time
    flash: SSD is use flash chip, it don't have mechanic parts
    cost: the price of hard disk is more low for same capacity
  opposite:
    platters: An SSD stores data on spinning magnetic platters.
    seek: The hard disk's read head never has to move.
    flash: An SSD has moving parts instead of flash chips.
    cost: Hard disks cost more per terabyte than SSDs.
  misconception:
    forgets: ssds are quick because they're like ram and get wiped when you shut down

hot-laptop:
  fresh:
    power: gaming makes the cpu and gpu pull a lot of watts and all that ends up as heat
    damage: if it kept heating up it would fry itself
    throttle: so the cpu backs off and runs slower on purpose until its cooler
    airflow: get it off your bed and clean the dust out of the fan so it can breathe
  terse:
    power: more electricty used = more heat
    damage: heat can damge the chip
    throttle: thermal throtling
    airflow: unblock vents, cooling pad
  learner:
    power: the processor work very much and consume more energy so it make hot
    damage: too much temperature can broke the components
    throttle: the processor reduce his speed for become more cold
    airflow: we can put it on table so the air can pass good
  opposite:
    power: A processor under heavy load uses less power and makes less heat.
    damage: High temperatures cannot damage the chip.
    throttle: The processor raises its clock speed when it gets hot.
    airflow: Blocking the vents helps to cool the laptop.
  misconception:
    sluggish-current: electricity cant move as quick through hot metal so everything lags

phone-battery:
  fresh:
    screen: outside you have the brightness cranked all the way up and that eats battery
    radio: its pulling data from the cell tower nonstop which takes a lot of juice
    decoding: the cpu is busy the whole time unpacking the video
    sleep: when its just sitting there nearly everything inside is powered down
  terse:
    screen: bright scren uses power
    radio: 5g data drians battery
    decoding: procesor decoding video uses power
    sleep: idle phone goes to sleeep mode
  learner:
    screen: in the sun the screen must be more light and it spend much battery
    radio: the antenna is all time receiving datas and this consume energy
    decoding: processor must work always for show the video
    sleep: when we not use, the phone is sleeping and spend very few energy
  opposite:
    screen: A bright screen uses less power than a dim one.
    radio: Receiving data over the mobile network uses no power.
    decoding: The processor does no work to decode the video.
    sleep: An idle phone keeps all its components fully awake.
  misconception:
    recent-apps: its because of all the apps you left open and never swiped closed

digital-photo:
  fresh:
    sensor: theres a chip behind the lens that picks up the light and makes it into a signal
    pixels: the scene gets chopped into loads of little squares
    color: every dot gets three values for how red green and blue it is
    compression: then it gets squeezed down into a jpg by leaving out stuff you cant really see
  terse:
    sensor: senser captures light
    pixels: grid of pixles
    color: rgb numbrs for color
    compression: compresed to jpeg
  learner:
    sensor: the sensor is change the light to electric signal
    pixels: the image is divide in many small points, the pixels
    color: each colour is save like number of red, green and blue
    compression: the phone make compression and remove details not important
  opposite:
    sensor: The sensor converts electrical signals into light.
    pixels: The image is not divided into pixels.
    color: Colors are not stored as numbers.
    compression: Compression makes the file bigger by adding detail.
  misconception:
    enhance: all the detail is always in there so you can zoom in forever

power-on:
  fresh:
    firmware: it kicks off with the bios which lives on its own chip on the board
    self-test: it does a quick check to see if all the components are working
    boot-loader: then it goes to the ssd and runs the bootloader
    load-os: windows gets pulled off the disk into memory
  terse:
    firmware: bios/firmwear runs first
    self-test: chekcs hardware
    boot-loader: starts bootloder from disk
    load-os: os loded into ram
  learner:
    firmware: first is starting the BIOS what is in the motherboard
    self-test: computer is control if the memory and other parts are working good
    boot-loader: it search in the disk the program of boot and start it
    load-os: the operative system is charged in the RAM
  opposite:
    firmware: The firmware runs last, after the operating system.
    self-test: The computer does not check its hardware.
    boot-loader: The boot loader finds the firmware and starts it.
    load-os: The operating system is copied from RAM to the drive.
  misconception:
    os-in-cpu: windows is already in the processor so it just wakes up

why-backup:
  fresh:
    failure: you could drop it or someone could nick it and then everything's gone
    elsewhere: the copy shouldnt be in the same place as the laptop, put it online or at your parents
    regular: it should happen on its own every night so its up to date
    versions: it should let you roll back to last week's copy if you mess something up
    tested: you should actually try recovering something to see that it works
  terse:
    failure: laptop can brake or get stolen
    elsewhere: keep copy somwhere else
    regular: backup regulary
    versions: keep old verions
    tested: test restorng it
  learner:
    failure: the laptop can be broken or a thief take it
    elsewhere: the copy must to be in other place, not in same house
    regular: we must make the backup every days
    versions: good backup is keeping also the old version of file
    tested: we need try to recuperate the files for be sure it is working
  opposite:
    failure: A laptop's drive can never fail.
    elsewhere: The backup should be kept in the same place as the laptop.
    regular: You only need to back up once, not regularly.
    versions: A good backup keeps only the newest version of each file.
    tested: There is no need to test restoring a backup.
  misconception:
    sync: my stuff syncs to dropbox so theres no way i could lose it
