# Scripted students' answers to the bundled course. They are model-written, and not tuned to any matcher.
# For each expectation, `fresh`, `terse` and `learner` are right and `opposite` is wrong.

why-os:
  fresh:
    shares: something has to divide up the cpu and memory so the apps dont fight over them
    services: app makers dont have to write code for every printer and disk because the os deals with that
    protects: it makes sure one program cant wreck or snoop on another one
    interface: it gives you the home screen and menus you use to open things
  terse:
    shares: os manages resorces
    services: os handles hardwear for apps
    protects: keeps apps seperate and safe
    interface: gives user interfce
  learner:
    shares: the OS is distribute the memory and processor between the programs
    services: the apps no need to know the hardware, OS is doing for them
    protects: OS is protect one program from the other programs
    interface: it give to the user a desktop with icons for use the computer
  opposite:
    shares: Each app decides for itself how much memory and processor time the OS gets.
    services: The operating system makes every app deal with the hardware details itself.
    protects: The operating system lets any program change another program's data.
    interface: The operating system provides no user interface.
  misconception:
    physical: its one of the components inside the case, like a chip

multitasking:
  fresh:
    turns: each one gets the cpu for a few milliseconds and then its somebody else's go
    fast: it flips between them so quickly you cant tell
    state: it makes a note of where each program was up to so it can pick up there
    waiting: nearly all of them are just sitting there until something happens
  terse:
    turns: they take trns on the cpu
    fast: swiches too fast to see
    state: saves progam state, resumes later
    waiting: most are idel
  learner:
    turns: every program use the core a small time, one after other
    fast: the change is so much rapid that we don't see it
    state: the system is remember where the program stopped for continue after
    waiting: the most of programs are only waiting and don't make nothing
  opposite:
    turns: The programs never take turns on the cores.
    fast: The switching is slow enough for a person to notice.
    state: A paused program's state is thrown away.
    waiting: Most programs are busy using the processor all the time.
  misconception:
    own-core: all the programs are literally running on the core in the exact same moment

memory-full:
  fresh:
    swap-out: it parks the things you arent using on the ssd
    swap-in: when you click back on that app it has to be fetched into ram again
    slower: the ssd is nowhere near as quick as real memory
    closes: if it gets really bad it just quits some of your programs
  terse:
    swap-out: unused stuff swaped to disk
    swap-in: loads it bak into ram when needed
    slower: disk much slowr than ram
    closes: kills backround apps
  learner:
    swap-out: the system move the not used datas from RAM to the disk
    swap-in: when we need it again, it must return in the memory
    slower: the disk is very more slow than RAM
    closes: if still is no space the system is closing some applications
  opposite:
    swap-out: The operating system moves the most active data out to the drive and keeps idle data in RAM.
    swap-in: Swapped data never has to be loaded back into RAM.
    slower: RAM is much slower than the drive.
    closes: The operating system never closes programs to free memory.
  misconception:
    delete-files: you have to get rid of some videos and pictures to get more ram

app-crash:
  fresh:
    own-memory: every program lives in its own chunk of ram that the others dont share
    blocked: if it goes poking at memory that isnt its own the cpu wont let it
    ends: windows notices and force quits that one program only
    reclaims: afterwards the ram it had gets handed back for other things to use
  terse:
    own-memory: each app has seperate memory
    blocked: cant acess other memory, blocked
    ends: os kils just that app
    reclaims: os frees its memmory
  learner:
    own-memory: each application have his own part of memory
    blocked: the processor not permit that app touch the memory of others
    ends: the system is close only the program which have the problem
    reclaims: after, the system take again the memory that app was using
  opposite:
    own-memory: All apps share the same area of memory.
    blocked: The processor allows a program to access any memory.
    ends: The operating system terminates every process except the faulty one.
    reclaims: The crashed program's memory is never freed.
  misconception:
    antivirus: norton or whatever catches it before it infects the rest

why-drivers:
  fresh:
    differ: every brand of printer expects to be talked to in its own way
    translates: the driver is the go between that turns what windows wants into something the gadget understands
    identifies: the mouse basically says hi im a mouse when you connect it
    built-in: windows ships with drivers for all the usual stuff
  terse:
    differ: devices all use diffrent commands
    translates: driver translats for os and device
    identifies: device identifys itself
    built-in: os alredy has generic drivers
  learner:
    differ: each device have different commands from the others
    translates: driver is like translator between the system and the device
    identifies: when we connect, the device say to computer who he is
    built-in: the system have already inside the drivers for normal devices
  opposite:
    differ: All devices use the same commands.
    translates: The device translates the driver's requests for the operating system.
    identifies: A device does not identify itself when connected.
    built-in: The operating system includes no drivers for common devices.
  misconception:
    chip: its a little piece of hardware in the printer that makes it go

key-press:
  fresh:
    key-code: every key has a number and the keyboard passes that to the pc
    interrupt: the cpu gets pinged and drops what its doing for a sec
    layout: the os checks whether youre on qwerty or whatever to work out which letter that is
    focus: it goes to whatever program youve got selected at the time
  terse:
    key-code: keybord sends key code
    interrupt: interupt to cpu
    layout: layout maps code to leter
    focus: sent to activ window
  learner:
    key-code: the keyboard is send a code of the key which I pressed
    interrupt: the processor receive interruption and stop his work a moment
    layout: system convert the code in a letter according the language of keyboard
    focus: the letter is going to the window which is active now
  opposite:
    key-code: The computer sends a key code to the keyboard.
    interrupt: The key press does not interrupt the processor.
    layout: The keyboard layout has no effect on which character you get.
    focus: The input goes to the windows that do not have the focus.
  misconception:
    direct: the keyboard just puts the letter on the monitor itself through the cable

file-system:
  fresh:
    blocks: its saved as a bunch of equal sized pieces scattered round the disk
    index: theres a sort of table of contents that tells it where each file's pieces are
    folders: a folder doesnt really contain anything, its only a listing of file names
    move: it only edits where the file is listed, the gigabytes themselves dont go anywhere
  terse:
    blocks: stored in bloks
    index: index tracks file locaton
    folders: folder = list of pointrs
    move: only path chnages, data stays
  learner:
    blocks: the file is cut in small blocks on the disk
    index: the system have a table for know where is each file
    folders: folder is only a list with the names of files
    move: only the address of file is change, the data is remain in same place
  opposite:
    blocks: A file is never split into blocks.
    index: The file system keeps no record of where files are.
    folders: A folder holds the actual contents of files, not a list of names.
    move: Moving a file changes the data's place while the directory entry stays the same.
  misconception:
    physical-folders: every folder has its own section of the disk and the file gets shifted over there

deleted-files:
  fresh:
    entry: it doesnt really erase it, it just takes it off the list of files
    free: that spot on the disk gets flagged as ok to use again
    overwrite: eventually something else you download lands in the same spot and replaces it
    trim: on an ssd the drive goes and clears those bits itself pretty quickly
  terse:
    entry: only pointer removd, data still there
    free: space markd as free
    overwrite: gets overwriten by new data
    trim: ssd trim erases it automaticly
  learner:
    entry: the computer delete only the name, the datas are still in disk
    free: the place of the file is signed like available
    overwrite: after some time new files are writing over the old file
    trim: the SSD is cleaning alone the deleted blocks
  opposite:
    entry: Deleting removes the data but leaves the index entry.
    free: The file's space is marked as in use.
    overwrite: New data never overwrites the old contents.
    trim: An SSD never erases freed blocks by itself.
  misconception:
    wiped: as soon as you empty the bin the data is totally erased from the disk

app-compatibility:
  fresh:
    system-calls: it relies on windows functions to do things and android has its own different ones
    instruction-set: phones are arm and pcs are x86 so the machine code doesnt match
    port: they can redo the app so theres a windows edition and an android edition
    common-layer: or just do it as a website so it runs in chrome on anything
  terse:
    system-calls: diffrent os apis
    instruction-set: diffrent cpu architecure
    port: make seperate versions
    common-layer: web app or cross platfrom framework
  learner:
    system-calls: the program call functions of Windows which not exist in Android
    instruction-set: the processor of phone understand other instructions than PC
    port: developers can to make one version for each system
    common-layer: they can do application web which is working in all browser
  opposite:
    system-calls: Windows and Android offer the same system calls.
    instruction-set: PC and phone processors have the same instruction set.
    port: Developers cannot build a separate version for each platform.
    common-layer: A web app cannot run on more than one platform.
  misconception:
    rename: just change the end of the file name to the android one
    too-weak: a phone isnt powerful enough to handle computer software

permissions:
  fresh:
    misuse: a sketchy app could be secretly filming you or selling your photos
    least-privilege: if it only gets the bare minimum then theres not much it can wreck
    sandbox: every app is kept in its own bubble
    gatekeeper: the app cant touch the camera directly, it has to ask android and android checks if you said yes
  terse:
    misuse: apps coud spy on you
    least-privilege: only give acess it needs, less damage
    sandbox: apps are sandboxd
    gatekeeper: os checks evry request, blocks it
  learner:
    misuse: some application can steal my personal informations
    least-privilege: app must have only the permission necessary, so the damage is small
    sandbox: each app is closed in a isolated space
    gatekeeper: all request is passing by the system and system can say no
  opposite:
    misuse: No app would ever misuse private data.
    least-privilege: Granting each app all possible access limits the damage.
    sandbox: Apps do not run in a sandbox.
    gatekeeper: The app checks every request from the operating system.
  misconception:
    store-safe: if its from the app store its been vetted so it cant be dangerous
    honor-system: it cant really enforce it, it just trusts the app to do what you said

why-updates:
  fresh:
    flaws: there are mistakes in the code that let hackers get into your computer
    patches: the update is what plugs those holes
    public: when the patch comes out the bad guys can see exactly what was wrong and go after whoever's behind
    restart: the old version is still loaded and running so you have to reboot to switch over
  terse:
    flaws: security holes hackers can explot
    patches: updates pach bugs
    public: hackers lern the bug from the patch
    restart: cant replace files in use til rebot
  learner:
    flaws: the software have errors and hackers can use them for enter
    patches: the update is repair the problems of security
    public: after the update is publish, all hackers know this weakness
    restart: the old code is still in memory, with restart the new one is charged
  opposite:
    flaws: Old software has no vulnerabilities that attackers can exploit.
    patches: Updates do not fix known flaws.
    public: Releasing a fix hides the flaw from attackers.
    restart: The new code runs in memory until a restart loads the old version.
  misconception:
    cosmetic: updates are mostly just new emojis and a redesign so it doesnt matter

virtual-machine:
  fresh:
    hypervisor: something like virtualbox sits underneath and gives each one a slice of the cpu and ram
    illusion: each one runs inside a pretend computer and cant tell its not real
    isolation: if one gets a virus the others are fine
    saves: its cheaper than getting a whole bunch of machines
  terse:
    hypervisor: hyperviser splits hardware
    illusion: each os in a virtal machine
    isolation: vms isolatd from each other
    saves: saves mony on hardware
  learner:
    hypervisor: a special software is divide the processor and memory for each system
    illusion: every system is thinking that he have own computer
    isolation: if one system have problem, the others are not affect
    saves: company no need to buy many computers so is more economic
  opposite:
    hypervisor: The guest systems divide the hardware among the hypervisors.
    illusion: The guest system does not get a virtual machine.
    isolation: A problem in one virtual machine affects all the others.
    saves: Sharing one physical machine increases hardware costs.
  misconception:
    dual-boot: you shut one down and restart into the other one whenever you want to change
