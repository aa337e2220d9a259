# Computer literacy: the bundled course. It is model-written, and no teacher has reviewed it.
# Its reading is the primer in corpus/. After an edit, run: tutor curriculum check curriculum/computer-literacy.yaml
course: computer-literacy
title: Computer literacy
description: A model-written first course on how hardware, operating systems and the internet work, and why.
open: true
reading: [hardware.md, operating-systems.md, internet.md]
glossary:
  address space: The range of memory addresses that one process can use.
  app: A program that does a job for its user, such as a browser or a game. Short for application.
  backup: A spare copy of files, made so that they can be restored if the originals are lost.
  bandwidth: The amount of data that a connection can carry each second.
  binary: A way of writing numbers with only the digits 0 and 1.
  bit: The smallest unit of information, a single 0 or 1.
  boot loader: A small program whose job is to start an operating system.
  browser: An app for visiting websites, such as Firefox, Safari or Chrome.
  buffer: A holding area for data that has arrived but has not been used yet.
  bug: A mistake in a program.
  byte: A group of eight bits.
  cache: A store of copies kept close at hand, to save getting them again.
  certificate: A digitally signed document that ties a website's name to its public key.
  checksum: A short number calculated from some data, used to notice whether the data has changed.
  clock speed: How many times a second a processor's timing signal ticks, usually given in gigahertz (GHz).
  cloud: Computing and storage offered as a service over the internet.
  compression: Rewriting data so that it takes fewer bits.
  content delivery network: Servers in many places that hold copies of the same content. CDN for short.
  cookie: A small piece of text that a browser keeps on behalf of a website.
  core: One of the processing units in a chip, able to follow a stream of instructions.
  CPU: The central processing unit, the chip that carries out a program's instructions. Also called the processor.
  data center: A building full of servers, with the power and cooling that they need.
  DNS: The Domain Name System, the internet's directory of names.
  domain name: A name for a site or service on the internet, such as example.org.
  driver: A piece of software that an operating system uses to work with a particular kind of device.
  encryption: Scrambling data so that only someone with the right key can read it.
  file: A named collection of data, such as a document, photo or program.
  file system: The scheme by which an operating system organizes the files on a drive.
  firewall: Software or hardware that allows or blocks network traffic according to rules.
  firmware: Software built into a device to control it at the most basic level.
  flash memory: A kind of chip that keeps data without power, used in phones and memory cards.
  folder: A named group of files and other folders. Also called a directory.
  gigabyte: About a billion bytes, written GB. A terabyte (TB) is a thousand times as much.
  GPU: A graphics processing unit, a chip first designed for drawing images.
  hard disk: A storage drive that records data magnetically. Also called a hard drive or HDD.
  hardware: The physical parts of a computer.
  HTML: Hypertext Markup Language, which describes the content and structure of a web page.
  HTTP: Hypertext Transfer Protocol, the rules by which browsers and web servers talk.
  HTTPS: The secure form of HTTP.
  hypervisor: Software that creates and runs virtual machines.
  instruction: One basic command that a processor can carry out.
  instruction set: All the commands that a family of processors, such as x86 or ARM, can carry out.
  internet: The worldwide network of networks that exchange data by shared rules.
  interrupt: A signal that asks the processor to pause its work and attend to an event.
  IP address: A number that identifies a device's connection to a network, such as 192.0.2.7.
  ISP: An internet service provider, the company that connects you to the internet.
  kernel: The central part of an operating system, which has full control of the hardware.
  latency: The time that data takes to get from one place to another.
  malware: Software written to do harm, such as a virus or spyware.
  motherboard: The main circuit board, which connects the parts of a computer.
  NAT: Network address translation, in which a router rewrites the addresses on passing packets.
  operating system: The basic software of a computer, such as Windows, macOS, Linux, Android or iOS. OS for short.
  packet: A small unit of data sent over a network.
  page: In memory, a small fixed-size piece of a program's data. On the web, one document of a site.
  passkey: A way to sign in with a secret key held by your device, in place of a password.
  password manager: An app that makes up passwords, stores them and fills them in.
  patch: A small change to a program, issued after its release.
  permission: A user's or an app's right to use a particular file, device or service.
  phishing: Posing as someone trustworthy to trick a person into giving up secrets.
  pixel: One of the tiny dots that make up a digital image.
  port: In networking, a number that picks out one program or conversation on a device.
  process: A program while it is running.
  processor: The chip that carries out a program's instructions. Also called the CPU.
  program: A list of instructions for a computer to follow.
  protocol: A set of rules that computers agree on so that they can communicate.
  RAM: Random-access memory, a computer's main memory.
  ransomware: Malware that locks your files and demands payment to unlock them.
  router: A device that connects networks to one another.
  sandbox: A restricted environment that limits what a program can reach.
  server: A computer that provides a service to other computers over a network.
  session: One continuous visit to a website, such as the time from logging in to logging out.
  software: The programs that a computer runs.
  SSD: A solid-state drive, the kind of storage drive in most new computers.
  storage drive: An SSD or a hard disk.
  streaming: Watching or listening to something over a network as it arrives.
  system call: A program's request for a service from the operating system.
  TCP: Transmission Control Protocol, a set of rules for delivering data completely and in order.
  thread: One sequence of instructions within a program that can be run separately.
  transistor: A tiny electronic part that controls a current, and the building block of chips.
  two-factor authentication: Signing in with two different kinds of proof of who you are. 2FA for short.
  Unicode: A standard that gives a number to each character of the world's writing systems.
  URL: The full address of something on the web, such as https://example.org/news.
  virtual machine: A computer created in software. VM for short.
  virtual memory: A scheme that gives programs memory addresses of their own, which are mapped to real locations.
  volatile: Losing its contents when the power goes off.
  vulnerability: A weakness in a system that an attacker could use.
  web: The linked pages and apps that you reach with a browser, one of many uses of the internet.
  Wi-Fi: A way of joining a local network by radio.
topics:
  - id: hardware
    title: Hardware
    questions:
      - id: why-ram
        text: Why does a computer need RAM as well as a storage drive?
        summary: >-
          RAM holds the programs and data in use, because it is far faster than a drive. But RAM forgets everything
          when the power goes, so the computer also needs a drive, which keeps your files for the long term.
        expectations:
          - id: holds
            answers:
              - RAM holds the programs and data that are currently in use.
              - The apps you have open are loaded into memory while they run.
              - RAM holds running programs.
            hints:
              - What happens to a program at the moment you open it?
              - If you could look inside RAM right now, what would you find there?
            prompts:
              - text: RAM holds the programs that are doing what?
                answer: running | in use | open | being used | executing
            elaboration: >-
              RAM holds the programs and data in use. Opening an app copies it there, rather as you lay papers on a
              desk to work on them.
          - id: speed
            answers:
              - RAM can be read and written much faster than a storage drive.
              - The processor gets data from memory far more quickly than from the disk.
              - RAM is faster than the drive.
            hints:
              - text: What would go wrong if the processor had to work straight from the drive?
                answer: slow | sluggish | laggy
              - RAM costs far more per gigabyte than a drive. What are you paying for?
            prompts:
              - text: In what respect does RAM beat even the best drive?
                answer: speed | faster | quicker | access time
            elaboration: >-
              RAM is much faster than a drive. It answers in about a ten-millionth of a second, and even a good SSD
              takes hundreds of times as long.
          - id: volatile
            answers:
              - RAM is volatile, losing its contents when the power is off.
              - Everything in memory disappears when you turn the computer off.
              - RAM is only temporary.
            hints:
              - Why can an unsaved essay be at risk in a thunderstorm?
              - text: What would go wrong with a computer that had plenty of RAM and nothing else?
                answer: your work would be lost | it could not save anything
            prompts:
              - text: What must RAM have all the time in order to keep its contents?
                answer: power | electricity
            elaboration: >-
              RAM loses its contents when the power goes off. Its bits are tiny electric charges that leak away unless
              they are constantly topped up.
          - id: keeps
            answers:
              - The storage drive keeps files permanently, even without power.
              - Your saved files stay on the disk after you shut down.
              - The drive is for long-term storage.
            hints:
              - What does clicking Save do for you?
              - What job can the drive do that RAM cannot?
            prompts:
              - text: For how long does a drive keep a file that you have saved?
                answer: permanently | long term | until deleted | years | forever | indefinitely
            elaboration: >-
              The drive keeps files for the long term. That is why the photos you saved last year are still there
              today.
        misconceptions:
          - id: permanent
            answers:
              - RAM stores your files permanently.
              - More RAM gives you more room to save photos and documents.
            correction: >-
              That is an easy mix-up, since both are measured in gigabytes. RAM is not where saved files live, and
              adding more of it gives you no extra room for photos.

      - id: why-binary
        text: Why do computers use only 0s and 1s, and how can that be enough for text, pictures and sound?
        summary: >-
          Computers are built from switches that are on or off, and two states are easy to tell apart despite
          electrical noise. Bits in groups make an enormous number of patterns, and agreed codes say which letter,
          color or sound each pattern stands for.
        expectations:
          - id: switches
            answers:
              - Computer circuits are built from transistors that are either on or off.
              - A computer is made of tiny switches that have just two states.
              - Transistors switch on or off.
            hints:
              - Inside a chip there are no written digits. What is physically there?
              - What might a chip have in common with the control for a ceiling light?
            prompts:
              - text: A transistor in a chip acts like what everyday electrical part?
                answer: switch
            elaboration: >-
              A chip is made of billions of transistors, tiny switches that are either on or off. We simply write
              those states as 1 and 0.
          - id: reliable
            answers:
              - Two voltage levels are easy to tell apart despite electrical noise.
              - With only two values, a small wobble in the signal does not cause errors.
              - Two states are more reliable.
            hints:
              - text: Suppose a wire used ten different voltages, one for each digit. What could go wrong?
                answer: the levels could be confused | it would make errors
              - Real electrical signals are never perfectly steady. How does that bear on the choice of 0 and 1?
            prompts:
              - text: Two widely spaced voltages keep a signal readable in spite of what?
                answer: noise | interference | fluctuations
            elaboration: >-
              Two levels are easy to tell apart, which makes them reliable. A little electrical noise might turn a 6
              into a 7, but it will rarely turn low into high.
          - id: patterns
            answers:
              - Groups of bits can be combined into a huge number of different patterns.
              - Stringing more 0s and 1s together gives you as many combinations as you need.
              - Many bits make many combinations.
            hints:
              - One lamp can send only two messages. What could you do with a row of eight?
              - How do we manage to write thousands of words with only 26 letters?
            prompts:
              - text: Each bit you add to a group doubles the number of possible what?
                answer: patterns | combinations | values
            elaboration: >-
              Bits in groups make many different patterns. Eight bits give 256, and every extra bit doubles the count.
          - id: codes
            answers:
              - Agreed codes assign each bit pattern to a letter, color or sound.
              - Letters, colors and sounds are each given a number that stands for them.
              - A code such as Unicode maps numbers to characters.
            hints:
              - How does your friend's phone know that 01000001 should appear as A?
              - What must two people settle before they can talk by flashing a lamp?
            prompts:
              - text: To read bits as letters, sender and receiver must agree on the same what?
                answer: code | encoding | standard | ASCII | Unicode
            elaboration: >-
              Agreed codes say what the bits stand for. In Unicode the number 65 means A, while in a picture the same
              number might be a shade of red.
        misconceptions:
          - id: secrecy
            answers:
              - Computers use binary to keep information secret.
              - Binary is a kind of encryption that stops hackers from reading data.
            correction: >-
              Binary looks mysterious, but it hides nothing, and anyone can learn to read it. Secrecy takes a separate
              step, called encryption.

      - id: cpu-runs-program
        text: How does a processor carry out a program, step by step?
        summary: >-
          The processor fetches an instruction from memory, decodes it to find what it asks for, and executes it. The
          program counter then points to the next instruction, and the cycle repeats billions of times a second.
        expectations:
          - id: fetch
            answers:
              - The processor fetches an instruction from memory.
              - The CPU first goes and gets a command from RAM.
              - The CPU fetches an instruction.
            hints:
              - The program is not kept inside the processor. So what has to happen first?
              - Think of a cook whose recipe cards are on a shelf across the kitchen. How does each step begin?
            prompts:
              - text: From where does the processor get each instruction?
                answer: memory | RAM | cache
            elaboration: >-
              The processor begins by fetching an instruction from memory, where the program sits as a long list of
              small commands.
          - id: decode
            answers:
              - The control unit decodes the instruction to determine the operation required.
              - The CPU works out what the command means.
              - The instruction is decoded.
            hints:
              - An instruction arrives as a mere string of bits. What must happen before it can be obeyed?
              - How does the processor know whether a given instruction calls for adding or for comparing?
            prompts:
              - text: What is the step called in which the processor works out what an instruction's bits mean?
                answer: decode | decoding | interpreting
            elaboration: >-
              The processor decodes the instruction, working out from its bits which operation is wanted and on which
              data.
          - id: execute
            answers:
              - The processor executes the instruction by performing arithmetic or logic on data.
              - The CPU does the operation, such as adding or comparing two numbers.
              - The instruction is executed.
            hints:
              - At which point does any real work get done, and what sort of work is it?
              - Once the processor knows what is being asked of it, what follows?
            prompts:
              - text: What is the step called in which the adding or comparing really happens?
                answer: execute | execution | executing
            elaboration: >-
              The processor executes the instruction. Each one is a tiny job, such as adding two numbers, comparing
              them or moving one somewhere else.
          - id: next
            answers:
              - The program counter advances to the next instruction and the cycle repeats.
              - The CPU moves on to the next command and does the same again, over and over.
              - The cycle repeats with the next instruction.
            hints:
              - One instruction achieves almost nothing. How does a whole program get done?
              - How does the processor avoid losing its place?
            prompts:
              - text: When one instruction is finished, the program counter points to which one?
                answer: next | following
            elaboration: >-
              The processor moves on to the next instruction and repeats the cycle. A small store called the program
              counter keeps its place in the list.
        misconceptions:
          - id: understands
            answers:
              - The processor understands the purpose of the program, like a brain.
              - The CPU thinks for itself and guesses what the user wants.
            correction: >-
              A processor has no idea what a program is for. It follows tiny instructions mechanically, and follows a
              mistaken one just as faithfully.

      - id: why-cache
        text: Why does a processor have a cache, and how can something so small help so much?
        summary: >-
          RAM is too slow to keep up with the processor, so a little very fast memory sits on the chip and keeps
          copies of recently used data. Programs return to the same data again and again, so that small store meets
          most requests.
        expectations:
          - id: waiting
            answers:
              - RAM is too slow to keep up with the processor.
              - The CPU would waste time waiting for data to come from main memory.
              - RAM is a bottleneck for the CPU.
            hints:
              - text: What problem would a processor have if there were no cache?
                answer: it would be slow | it would keep waiting
              - How does the pace of a processor compare with that of the RAM that feeds it?
            prompts:
              - text: Without a cache, what would the processor spend most of its time doing?
                answer: waiting | idling | stalling
            elaboration: >-
              RAM cannot keep up with the processor, which could do hundreds of operations in the time it spends
              waiting for one answer.
          - id: fast
            answers:
              - The cache is very fast memory built into the processor chip.
              - The cache sits right next to the cores, so getting data from there is really quick.
              - Cache is faster than RAM.
            hints:
              - What is special about the cache, compared with other places to put data?
              - Why might designers give up precious room on the chip itself for the cache?
            prompts:
              - text: Being on the chip gives the cache what advantage over RAM?
                answer: speed | faster | quicker | lower latency
            elaboration: >-
              The cache is very fast memory on the processor chip itself. Signals have almost no distance to go, and
              the nearest level answers in about a billionth of a second.
          - id: recent
            answers:
              - The cache keeps copies of recently used data and instructions.
              - Whatever the CPU has just used gets stored in the cache.
              - Cache holds frequently used data.
            hints:
              - The cache has room for very little. How would you choose what goes in it?
              - Which books end up on your desk, and which stay in the library?
            prompts:
              - text: The cache keeps copies of data that was used when?
                answer: recently | just now | last | frequently | often
            elaboration: >-
              The cache keeps copies of recently used data. When it fills, something that has not been touched for a
              while makes way.
          - id: reuse
            answers:
              - Programs tend to reuse the same small set of data and instructions.
              - Software keeps needing the same things again and again.
              - Programs repeat the same accesses.
            hints:
              - What habit of programs makes it possible to predict what they will ask for?
              - Think of a loop that runs a million times. What do you notice about its requests?
            prompts:
              - text: A small cache works because programs tend to do what with the same data?
                answer: reuse | use it again | repeat
            elaboration: >-
              Programs use the same data and instructions over and over, a habit called locality. So a tiny cache can
              often meet more than nine requests in ten.
        misconceptions:
          - id: browser
            answers:
              - The processor's cache stores your browsing history and websites.
              - The cache is junk files that you must clear to speed up the computer.
            correction: >-
              You may be thinking of a browser's cache, which is a set of files on the drive. The processor's cache is
              a different thing: it manages itself and never needs clearing by you.

      - id: more-cores
        text: >-
          How do extra cores speed up a computer, and why do eight cores rarely make one program eight times as fast?
        summary: >-
          Cores work at the same time, but a program gains only if it is written to split its work among them. Steps
          that depend on earlier results must still go in order, and coordinating the cores takes time of its own.
        expectations:
          - id: parallel
            answers:
              - Multiple cores execute different instructions at the same time.
              - Each core can work on its own task while the others work on theirs.
              - Cores work in parallel.
            hints:
              - What can a kitchen with four cooks do that a kitchen with one cannot?
              - Your computer has music to play and a photo to edit. What difference does a second core make?
            prompts:
              - text: With two cores and two tasks, when can the second task run, relative to the first?
                answer: simultaneously | same time | in parallel | at once | concurrently
            elaboration: >-
              Cores work at the same time. Each is a complete processor, so each can get on with a task of its own.
          - id: threads
            answers:
              - A program must be written to divide its work into threads to use several cores.
              - The software has to be designed to split up the job among the cores.
              - Many programs are single-threaded.
            hints:
              - An old game keeps one core busy and leaves seven idle. Why might that be?
              - What does a programmer have to do before the extra cores are of any use?
            prompts:
              - text: To use several cores, a program's work must be divided into what?
                answer: threads | parts | pieces | tasks | chunks
            elaboration: >-
              A program must be written to split its work into threads. If it has only one, it runs on one core at a
              time, however many you own.
          - id: dependent
            answers:
              - Some steps depend on earlier results and must be done in sequence.
              - Part of the job cannot start until the previous part has finished.
              - Some work has to happen in order.
            hints:
              - Why can eight bakers not turn out one cake in an eighth of the time?
              - What kind of calculation could not be shared out, however clever the programmer?
            prompts:
              - text: A step cannot start early if it needs what from the step before?
                answer: result | output | answer
            elaboration: >-
              Some steps need the results of earlier ones, so they must go in order. You cannot ice a cake before it
              is baked, however many helpers you have.
          - id: overhead
            answers:
              - Coordinating the cores adds overhead.
              - The cores lose time communicating and keeping in sync with each other.
              - Synchronizing cores takes time.
            hints:
              - In a group project, where does the time go, apart from on the work itself?
              - What extra chore appears when several cores need to change the same data?
            prompts:
              - text: Besides the work itself, cores that share a job must spend time on what?
                answer: coordination | coordinating | communicating | synchronizing | overhead
            elaboration: >-
              Coordinating the cores takes time. They must pass data to one another and take turns with anything they
              share.
        misconceptions:
          - id: gigahertz
            answers:
              - The clock speeds of the cores add up to one total speed.
              - Four cores at 3 GHz are the same as a 12 GHz processor.
            correction: >-
              Clock speeds do not add up. Four cores at 3 GHz still each run at 3 GHz, just as four cars going 30 are
              not one car going 120.

      - id: why-gpu
        text: >-
          Why is a graphics processor (GPU) better than a CPU at drawing 3D scenes and running AI models, yet unable
          to replace it?
        summary: >-
          A GPU has thousands of simple cores that apply the same operation to many pieces of data. Graphics and AI
          suit it because they break into calculations that do not depend on each other. The CPU is still needed for
          varied, step-by-step work that is full of decisions.
        expectations:
          - id: many-cores
            answers:
              - A GPU has thousands of simple cores working in parallel.
              - A graphics card has far more cores than a CPU does.
              - GPUs have lots of small cores.
            hints:
              - If you compared the two chips under a microscope, how would their layouts differ?
              - Who would finish a huge pile of easy sums first, a few professors or a whole school? How does that apply here?
            prompts:
              - text: A GPU has thousands of what, where a CPU has only a handful?
                answer: cores | processing units
            elaboration: >-
              A GPU has thousands of simple cores working at once, where a laptop's CPU has perhaps eight or sixteen.
          - id: same-operation
            answers:
              - Graphics and AI apply the same operation to huge amounts of data.
              - The same simple math has to be repeated for millions of pixels or numbers.
              - The calculations are repetitive.
            hints:
              - Think of brightening a photo. How does the work for one pixel compare with the work for another?
              - What does drawing a scene have in common with multiplying two enormous tables of numbers?
            prompts:
              - text: Graphics and AI take one simple operation and do what with it, millions of times?
                answer: repeat | do it again | apply it
            elaboration: >-
              Graphics and AI repeat the same operation on huge amounts of data, so a single instruction can serve a
              whole batch of pixels or numbers.
          - id: independent
            answers:
              - The calculations are independent of one another.
              - One pixel can be worked out without waiting for the result of any other pixel.
              - The pieces of work do not depend on each other.
            hints:
              - What must be true of a job before you can hand it out to a crowd?
              - To color the top corner of the screen, how much do you need to know about the color of the bottom corner?
            prompts:
              - text: What do we call calculations that do not need one another's results?
                answer: independent
            elaboration: >-
              The calculations are largely independent. One pixel need not wait for another, so they can be done in
              any order.
          - id: cpu-strength
            answers:
              - The CPU is better at complex sequential tasks with many decisions.
              - You still need the CPU for general step-by-step work such as running the operating system.
              - CPUs handle varied, branching logic better.
            hints:
              - What sort of job would leave most of a GPU standing idle?
              - Think about what a word processor does as you type. Which chip suits that, and why?
            prompts:
              - text: A CPU beats a GPU at what kind of work?
                answer: sequential | step by step | branching | general purpose | complex | serial
            elaboration: >-
              The CPU is better at step-by-step work full of decisions, and that describes most of what ordinary apps
              and the operating system do.
        misconceptions:
          - id: higher-clock
            answers:
              - A GPU has a higher clock speed than a CPU.
              - A GPU is simply a more powerful chip that is faster at everything.
            correction: >-
              A GPU usually has a lower clock speed than a CPU, and it is not faster at everything. Its advantage
              comes from how it is organized.

      - id: ssd-vs-hdd
        text: Why does a solid-state drive (SSD) open files faster than a hard disk, and why are hard disks still sold?
        summary: >-
          A hard disk keeps data on spinning platters, and each read waits for a head to move to the right spot. An
          SSD reads flash chips electronically, with nothing to move. Hard disks survive because they cost less per
          terabyte.
        expectations:
          - id: platters
            answers:
              - A hard disk stores data on spinning magnetic platters.
              - A hard drive keeps your files on a metal disc that spins around.
              - Hard disks use rotating platters.
            hints:
              - If you opened up a hard disk, what would you see?
              - A hard disk hums the whole time it is on. What makes that sound?
            prompts:
              - text: On what does a hard disk record its data?
                answer: platters | spinning discs | magnetic discs
            elaboration: >-
              A hard disk stores data as magnetized spots on platters, which spin about a hundred times a second.
          - id: seek
            answers:
              - The hard disk must wait for its read head to move to the data.
              - A mechanical arm has to travel to the right spot first, which takes time.
              - Moving the read head causes delay.
            hints:
              - What has to happen in a hard disk between reading one file and reading another that lies far away?
              - How would you get to the fifth song on a vinyl record, and what is the parallel here?
            prompts:
              - text: Which part of a hard disk has to swing into position before anything is read?
                answer: head | arm | actuator
            elaboration: >-
              A hard disk must move its read head to the data. That takes several thousandths of a second each time,
              and opening an app may need thousands of such trips.
          - id: flash
            answers:
              - An SSD reads data electronically from flash memory chips.
              - An SSD is just chips, with no moving parts to wait for.
              - SSDs use flash memory.
            hints:
              - Why is an SSD silent?
              - What does an SSD have in common with a USB stick, and why does that help?
            prompts:
              - text: What kind of memory chips does an SSD use?
                answer: flash | NAND
            elaboration: >-
              An SSD reads flash memory chips electronically. With no moving parts, it reaches any piece of data
              almost at once.
          - id: cost
            answers:
              - Hard disks cost less per terabyte than SSDs.
              - You get more storage for your money with a hard drive.
              - Hard disks are cheaper.
            hints:
              - Imagine you must keep ten years of security video. What would guide your choice of drive?
              - What might matter more than speed to someone buying a thousand drives?
            prompts:
              - text: On what do hard disks still beat SSDs, terabyte for terabyte?
                answer: price | cost | cheaper
            elaboration: >-
              Hard disks cost much less per terabyte, so they remain popular for archives, backups and data centers.
        misconceptions:
          - id: forgets
            answers:
              - An SSD loses its data when the power is turned off.
              - An SSD is just RAM, so files are only kept temporarily.
            correction: An SSD is not RAM. It keeps your files when the power is off, just as a hard disk does.

      - id: hot-laptop
        text: Why does a laptop get hot and then slow down during a long game, and what could you do about it?
        summary: >-
          A chip that works harder uses more electricity, which ends up as heat. Too much heat could damage it, so it
          lowers its own clock speed. Better airflow carries heat away and lets it speed up again.
        expectations:
          - id: power
            answers:
              - A processor under heavy load uses more electrical power, which turns into heat.
              - The chips work hard and draw lots of electricity, and that energy becomes heat.
              - Busy transistors give off heat.
            hints:
              - Why is the laptop cool while you read but warm while you play?
              - Where does the warmth come from in the first place?
            prompts:
              - text: A busy chip gets hot because it uses more what?
                answer: power | electricity | energy | current
            elaboration: >-
              A busy chip uses more electrical power, and nearly all of it turns into heat. Every flip of a transistor
              adds a little.
          - id: damage
            answers:
              - Excessive temperature can damage the chip.
              - The parts could be ruined if they get too hot.
              - Overheating harms components.
            hints:
              - Why would the designers care how hot the chip gets?
              - text: What would be at stake if the temperature just kept climbing?
                answer: the chip could be ruined | it could burn out
            prompts:
              - text: What could too much heat do to a chip?
                answer: damage | destroy | break | harm | fry | burn | melt
            elaboration: >-
              Too much heat can damage a chip and make it unreliable, so most are kept below about 100 degrees
              Celsius.
          - id: throttle
            answers:
              - The processor deliberately lowers its clock speed to cool down.
              - The laptop slows its chips on purpose to bring the temperature down.
              - Thermal throttling kicks in.
            hints:
              - The chip has a built-in thermometer. What might it do with the reading?
              - What does a runner do on a scorching day, and what would the equivalent be for a processor?
            prompts:
              - text: What does a hot processor deliberately lower?
                answer: clock speed | speed | frequency | clock rate
            elaboration: >-
              The processor lowers its own clock speed on purpose so as to cool down. This is called thermal
              throttling.
          - id: airflow
            answers:
              - Improving the airflow carries heat away from the laptop.
              - Keep the vents clear or use a cooling pad so that the fan can push hot air out.
              - Give the laptop better ventilation.
            hints:
              - Why does a game run better on a desk than on a blanket?
              - How does heat get out of the case, and how could you help it along?
            prompts:
              - text: What needs to flow freely through a laptop to cool it?
                answer: air | airflow
            elaboration: >-
              Better airflow carries heat away. Put the laptop on a hard surface and keep its vents free of dust.
        misconceptions:
          - id: sluggish-current
            answers:
              - Heat makes the electricity travel more slowly through the wires.
              - The laptop lags because the electrons get sluggish when warm.
            correction: >-
              Warmth does affect circuits a little, but sluggish electricity is not the cause of the lag. The slowdown
              you notice is no accident.

      - id: phone-battery
        text: Why does a phone's battery last for days when idle, but only hours when you stream video outdoors?
        summary: >-
          Streaming outdoors keeps three hungry parts busy: a screen bright enough for daylight, a radio receiving
          data, and the chips that decode the video. An idle phone puts nearly everything to sleep.
        expectations:
          - id: screen
            answers:
              - The display uses a lot of power at high brightness.
              - The screen has to be lit very brightly in the sun, which drains the battery.
              - A bright screen uses energy.
            hints:
              - What does your phone adjust when you step from a dim room into sunshine?
              - What makes it possible to see the video at all in daylight, and at what cost?
            prompts:
              - text: Which part of the phone has to compete with the sunlight?
                answer: screen | display | backlight | brightness
            elaboration: >-
              A bright screen uses a lot of power. To be visible in sunlight it must give out several times as much
              light as it does indoors.
          - id: radio
            answers:
              - The cellular radio uses power to receive the data.
              - The phone keeps downloading over the mobile network, which takes energy.
              - The wireless connection drains the battery.
            hints:
              - Why would a film already saved on the phone be easier on the battery?
              - What difference would it make to be a long way from the nearest cell tower?
            prompts:
              - text: Which part of the phone spends energy talking to the cell tower?
                answer: radio | modem | antenna
            elaboration: >-
              The radio uses power to keep data flowing from the mobile network, and it uses even more when the signal
              is weak.
          - id: decoding
            answers:
              - The processor uses power to decode the video.
              - The phone's chips have to work constantly to turn the data into frames.
              - Processing video takes energy.
            hints:
              - Video arrives tightly compressed. What follows from that?
              - What has to happen inside the phone between the data arriving and a picture appearing?
            prompts:
              - text: Which part of the phone unpacks the compressed video?
                answer: processor | CPU | GPU | chip | decoder
            elaboration: >-
              The phone's processor uses power to decode the video, rebuilding dozens of pictures every second from
              compressed data.
          - id: sleep
            answers:
              - An idle phone puts most of its components into a low-power sleep state.
              - When you are not using the phone, most parts shut down and use hardly any energy.
              - An idle phone mostly sleeps.
            hints:
              - What are the parts of a phone doing while it lies in your pocket?
              - How can a phone be switched on all night and lose only a few percent?
            prompts:
              - text: What state do most of a phone's parts enter when they are not needed?
                answer: sleep | standby | low power | off
            elaboration: >-
              An idle phone puts most of its parts to sleep. They wake for a moment to check for messages, then go
              back to using almost nothing.
        misconceptions:
          - id: recent-apps
            answers:
              - The main drain is the list of recent apps that you have not swiped away.
              - The battery dies because you forgot to close your old apps.
            correction: >-
              Most apps in the recent list are frozen and cost next to nothing. Swiping them away seldom saves any
              battery.

      - id: digital-photo
        text: How does a phone turn a scene into a photo file that is small enough to send?
        summary: >-
          A sensor turns light into electrical signals. The picture is recorded as a grid of pixels, each with numbers
          for red, green and blue. Compression then shrinks the file by dropping detail that the eye would hardly
          notice.
        expectations:
          - id: sensor
            answers:
              - An image sensor converts light into electrical signals.
              - Light comes through the lens and hits a chip that measures it.
              - The sensor captures light.
            hints:
              - What does a phone have where an old camera had film?
              - What comes in through the lens, and what becomes of it?
            prompts:
              - text: Which part of the camera turns light into electrical signals?
                answer: sensor
            elaboration: >-
              An image sensor behind the lens turns light into electrical signals. The more light falls on a spot, the
              stronger its signal.
          - id: pixels
            answers:
              - The image is divided into a grid of pixels.
              - The picture is made up of millions of tiny dots.
              - A photo is a grid of pixels.
            hints:
              - What do you see if you zoom very far into a photo?
              - How is a digital picture like a mosaic?
            prompts:
              - text: What are the tiny squares that make up a digital picture called?
                answer: pixels
            elaboration: >-
              The picture is divided into a grid of tiny dots called pixels. A typical phone photo has about twelve
              million.
          - id: color
            answers:
              - Each color is stored as numbers for red, green and blue.
              - The phone writes down how much red, green and blue there is at each spot.
              - Colors are saved as RGB values.
            hints:
              - A file cannot contain paint. How could it record one exact shade of orange?
              - How can a screen show millions of colors with just three kinds of tiny light?
            prompts:
              - text: The amounts of red, green and blue are recorded as what?
                answer: numbers | values | bits | binary | bytes
            elaboration: >-
              Each color is stored as three numbers, giving the amounts of red, green and blue. Bright yellow, for
              example, is 255, 255, 0.
          - id: compression
            answers:
              - Compression shrinks the file by discarding detail that the eye barely notices.
              - The phone throws away information you would not miss, so the photo takes less space.
              - The image is compressed, as in JPEG.
            hints:
              - The raw picture takes about 36 megabytes, but the file you send takes about 3. What happened in between?
              - How could the phone take advantage of the limits of your eyesight?
            prompts:
              - text: What is the process that makes a file smaller called?
                answer: compression | compressing
            elaboration: >-
              Compression shrinks the file. Formats such as JPEG drop fine detail that your eye would hardly notice,
              and often save nine tenths of the space.
        misconceptions:
          - id: enhance
            answers:
              - A photo keeps unlimited detail, so you can always zoom in to see more.
              - Software can always restore a shrunken photo to its exact original quality.
            correction: >-
              That works only in crime dramas. A photo holds a limited amount of detail, and software that seems to
              add more is guessing.

      - id: power-on
        text: RAM is empty when you press the power button. How does the computer get from there to the login screen?
        summary: >-
          The processor starts by running firmware kept in a chip on the main board. The firmware checks the hardware
          and starts a boot loader from the drive, and the boot loader copies the operating system into RAM.
        expectations:
          - id: firmware
            answers:
              - The processor first runs firmware stored in a chip on the motherboard.
              - A small built-in program, the BIOS or UEFI, starts up first.
              - Firmware runs first.
            hints:
              - A processor can do nothing without instructions. Where could its very first ones come from?
              - A computer with its drive removed can still show a logo and a setup menu. How?
            prompts:
              - text: What is the built-in software that runs first called?
                answer: firmware | BIOS | UEFI
            elaboration: >-
              The processor first runs firmware, often called UEFI or BIOS. It is kept in a chip on the main board
              that needs no power to remember it.
          - id: self-test
            answers:
              - A power-on self-test checks that the hardware is working.
              - The computer makes sure that parts like the memory and keyboard are there and OK.
              - The hardware gets checked.
            hints:
              - What does a pilot do before takeoff, and what might a computer do that is similar?
              - Some computers beep or blink at startup when a part is loose. What does that tell you?
            prompts:
              - text: What does the computer do to its memory and other parts before it relies on them?
                answer: tests | checks | self-test | POST
            elaboration: >-
              The computer checks its hardware, making sure that memory and other essential parts respond. This is the
              power-on self-test.
          - id: boot-loader
            answers:
              - A boot loader is found on the drive and started.
              - The computer looks on the disk for a little startup program and hands over control.
              - The boot loader is launched.
            hints:
              - What was the computer looking for when it reports that a drive cannot be used to start up?
              - Starting up is a relay race. Which runner comes in the middle, and where is it found?
            prompts:
              - text: What is the small startup program on the drive called?
                answer: boot loader | bootloader | boot manager
            elaboration: >-
              The computer finds a small program on the drive, the boot loader, and starts it. That program knows how
              to take the startup the rest of the way.
          - id: load-os
            answers:
              - The operating system is copied from the drive into RAM.
              - Windows or macOS gets loaded into memory and takes over.
              - The operating system is loaded.
            hints:
              - The login screen belongs to some piece of software. What has to happen to that software first?
              - By the end of startup, RAM is far from empty. What has changed?
            prompts:
              - text: Which large piece of software is finally copied into RAM?
                answer: operating system | OS | kernel | Windows
            elaboration: >-
              The operating system is copied from the drive into RAM. It then takes charge of the machine and shows
              the login screen.
        misconceptions:
          - id: os-in-cpu
            answers:
              - The operating system lives permanently inside the processor.
              - Windows is built into the CPU, so nothing needs loading.
            correction: >-
              The processor does not come with Windows or any other system inside it. That is why you can install a
              different one on the same computer.

      - id: why-backup
        text: Why are files kept only on your laptop at risk, and what makes a backup one that you can count on?
        summary: >-
          Any laptop can fail, be stolen or be damaged. A dependable backup is kept somewhere else, runs regularly,
          keeps older versions, and has been tested by restoring from it.
        expectations:
          - id: failure
            answers:
              - A single device can fail, be stolen or be destroyed at any time.
              - Your laptop could break or get lost and take your files with it.
              - Drives can fail.
            hints:
              - What might happen to a laptop over five years of student life?
              - How have people you know ended up without their photos or essays?
            prompts:
              - text: What does every drive eventually do, sometimes with no warning?
                answer: fail | break | die | crash | wear out
            elaboration: >-
              Any single device can fail, be stolen or be ruined by a spilled drink, and the files on it go too.
          - id: elsewhere
            answers:
              - A backup copy should be kept in a separate location.
              - Keep another copy somewhere else, like in the cloud or on a drive in another building.
              - Store a copy off-site.
            hints:
              - Your backup drive lives in your laptop bag. What is wrong with that plan?
              - How would you arrange things so that a house fire cost you no files?
            prompts:
              - text: To survive a fire at home, where must a backup be kept?
                answer: elsewhere | off-site | somewhere else | another place | cloud | online
            elaboration: >-
              A backup belongs in a separate place, such as an online service or another building, so that one
              disaster cannot reach both copies.
          - id: regular
            answers:
              - Backups should run automatically at regular intervals.
              - Back up often so that your latest work is included.
              - Back up frequently.
            hints:
              - Your only backup was made last summer. What is the trouble, and how would you avoid it?
              - People are forgetful. What does that mean for a backup plan?
            prompts:
              - text: How often should a backup run?
                answer: regularly | daily | frequently | every day | automatically | hourly | weekly
            elaboration: >-
              Backups should run regularly, and ideally by themselves, because anything you have done since the last
              one is unprotected.
          - id: versions
            answers:
              - A good backup keeps older versions of files.
              - You should be able to go back to how a file was before a mistake.
              - Keep a version history.
            hints:
              - You ruined a document on Monday and noticed on Friday. What do you need from your backup?
              - text: What is the danger if each new backup simply replaces the last?
                answer: a damaged file would replace the good copy | you could not go back
            prompts:
              - text: To undo last week's mistake, a backup must keep older what?
                answer: versions | copies | snapshots
            elaboration: >-
              A good backup keeps older versions, so you can return to a file as it was before a mistake or a
              ransomware attack.
          - id: tested
            answers:
              - A backup should be tested by restoring files from it.
              - Try getting a file back now and then to check that the backup really works.
              - Test restoring the backup.
            hints:
              - Your backup app shows a green check mark. How much should you trust it?
              - What would you rather discover today than on the day disaster strikes?
            prompts:
              - text: What must you try doing with a backed-up file to be sure that the backup works?
                answer: restoring | restore | recovering | opening
            elaboration: >-
              Test a backup by restoring a file from it. Backups can stop working silently, and this is the only way
              to be sure.
        misconceptions:
          - id: sync
            answers:
              - Syncing a folder is all the protection you need.
              - Synced files can never be lost.
            correction: >-
              Syncing helps, but it copies your mistakes too. Delete or spoil a file on one device and the same thing
              happens on the others.
  - id: operating-systems
    title: Operating systems
    questions:
      - id: why-os
        text: Why does a computer need an operating system, instead of letting each app run the machine itself?
        summary: >-
          The operating system shares the processor and memory among programs, gives them common services so that they
          need not know the hardware, protects them from one another, and gives you an interface for controlling it
          all.
        expectations:
          - id: shares
            answers:
              - The operating system allocates resources such as processor time and memory among programs.
              - The OS decides how much of the CPU and RAM each app gets.
              - The OS shares out resources.
            hints:
              - Five apps all want the same processor at once. What is needed?
              - What job does a traffic officer do at a busy junction, and where is the junction in a computer?
            prompts:
              - text: What general word covers processor time, memory and the other things that programs compete for?
                answer: resources
            elaboration: >-
              The operating system shares out resources, deciding which program gets the processor and how much memory
              each may have.
          - id: services
            answers:
              - The operating system provides standard services that hide the details of the hardware.
              - Apps can just ask the OS to save or print, without knowing how each device works.
              - The OS handles the hardware for apps.
            hints:
              - text: There are thousands of models of printer and drive. What would that mean for someone writing an app with no help?
                answer: they would need code for every model
              - How can the same app save a file on laptops built from quite different parts?
            prompts:
              - text: The operating system spares apps from knowing the details of what?
                answer: hardware | devices
            elaboration: >-
              The operating system hides the details of the hardware behind standard services. An app just asks to
              save a file, whatever make of drive is fitted.
          - id: protects
            answers:
              - The operating system protects programs and their data from one another.
              - The OS stops a bad app from messing with other apps.
              - The OS keeps apps isolated.
            hints:
              - text: What could a badly written or dishonest app do if it had the run of the machine?
                answer: read other programs' data | break other programs
              - Your banking app and a free game are open together. What are you relying on?
            prompts:
              - text: What does the operating system stop one app from doing to another?
                answer: interfering | harming | messing | damaging | spying | crashing
            elaboration: >-
              The operating system protects programs from one another, so that a faulty or dishonest app cannot tamper
              with the rest.
          - id: interface
            answers:
              - The operating system provides a user interface for launching programs and managing files.
              - The OS gives you a desktop with windows and icons so that you can control the computer.
              - The OS provides the user interface.
            hints:
              - What does the operating system do for the person at the keyboard?
              - What do you see and use before you have opened any app at all?
            prompts:
              - text: The desktop, icons and menus together make up the user what?
                answer: interface | UI | GUI
            elaboration: >-
              The operating system provides the user interface: the desktop or home screen from which you start apps
              and find your files.
        misconceptions:
          - id: physical
            answers:
              - The operating system is a physical part of the computer.
              - The OS is a chip on the motherboard.
            correction: >-
              The operating system is software, not a part you could hold. It can be erased and replaced without
              opening the case.

      - id: multitasking
        text: How can a computer with only four cores seem to run hundreds of programs at once?
        summary: >-
          The operating system gives programs short turns on the cores and switches too fast for you to notice. It
          saves each program's state so that it can resume exactly, and most programs are only waiting anyway.
        expectations:
          - id: turns
            answers:
              - The scheduler gives each program a short slice of processor time in turn.
              - The programs take turns using the cores.
              - Programs share the CPU in time slices.
            hints:
              - How do ten children manage with one swing?
              - How can one chess master play twenty opponents in the same afternoon?
            prompts:
              - text: With too few cores to go around, programs have to take what?
                answer: turns | time slices
            elaboration: >-
              Programs take turns. A part of the operating system called the scheduler gives each a short slice of
              time on a core.
          - id: fast
            answers:
              - The switching happens too quickly for a person to notice.
              - The computer swaps between apps so fast that everything looks simultaneous.
              - Switching is extremely fast.
            hints:
              - Why do you never see your programs stopping and starting?
              - A film is a series of still pictures. Why does it not look like one, and what is similar here?
            prompts:
              - text: What is it about the switching that keeps you from noticing it?
                answer: speed | fast | quick | rapid
            elaboration: >-
              The switching is too fast to notice. It happens hundreds or thousands of times a second, so every
              program appears to move smoothly.
          - id: state
            answers:
              - The operating system saves a paused program's state and restores it later.
              - The computer remembers where each app left off so that the app can carry on from there.
              - Each program's place is saved.
            hints:
              - A program is stopped halfway through a sum. Why does it still get the right answer?
              - What do you do when you put one book down to read another?
            prompts:
              - text: What must be saved so that a paused program can carry on correctly?
                answer: state | place | context | progress | registers | position
            elaboration: >-
              The operating system saves each program's state when it pauses and restores it later, like a bookmark,
              so that it resumes exactly where it stopped.
          - id: waiting
            answers:
              - Most programs are idle, waiting for input, and need no processor time.
              - Most of the apps are not really doing anything most of the time.
              - Most processes are asleep.
            hints:
              - Hundreds of programs are open, yet the processor is only 3 percent busy. Why?
              - What is a text editor up to between one key press and the next?
            prompts:
              - text: What are most programs doing at any given moment?
                answer: waiting | idle | sleeping
            elaboration: >-
              Most programs are just waiting, for a click, a message or a timer. Until it comes they need no processor
              time at all.
        misconceptions:
          - id: own-core
            answers:
              - Every open program gets a permanent core of its own.
              - One core really executes hundreds of programs at the very same instant.
            correction: >-
              A core follows only one or two streams of instructions at any instant, and there are far too few cores
              for each program to own one. Something else creates that impression.

      - id: memory-full
        text: What happens when you open more programs than fit in RAM, and why does the computer slow down?
        summary: >-
          The operating system moves data that has not been used lately out to the drive, and brings it back when it
          is needed. A drive is far slower than RAM, so you wait. If there is still not enough room, the system closes
          apps.
        expectations:
          - id: swap-out
            answers:
              - The operating system moves inactive data from RAM to the storage drive.
              - Stuff you have not used for a while gets put on the disk to make room.
              - Idle pages are swapped out to disk.
            hints:
              - Your desk is full and you need room for one more book. What do you do, and what could a computer do?
              - How could the system make room without throwing anything away?
            prompts:
              - text: Where does the system put data that no longer fits in RAM?
                answer: drive | disk | SSD | storage | swap | page file
            elaboration: >-
              The operating system moves data that has not been used lately out to the drive, into an area called swap
              space or the page file. Many systems try compressing it first.
          - id: swap-in
            answers:
              - Swapped data must be loaded back into RAM when a program needs it.
              - When you return to an old app, the computer has to bring that app's data back into memory.
              - Pages are read back in when needed.
            hints:
              - You click on a window that you have ignored for an hour. What has to happen now?
              - What must the system do when a program reaches for data that was set aside?
            prompts:
              - text: Before data that was set aside can be used again, what must be done with it?
                answer: loaded back | brought back | reloaded | moved back | swapped in | read back
            elaboration: >-
              Data that was set aside must be brought back into RAM before a program can use it, which often means
              pushing something else out.
          - id: slower
            answers:
              - A storage drive is much slower than RAM.
              - Reading from the disk takes far longer than reading from memory.
              - The drive is slow.
            hints:
              - Why would anyone pay for more RAM when the drive has hundreds of gigabytes free?
              - During one of those long pauses the processor has little to do. What is holding it up, and why?
            prompts:
              - text: In what respect is a drive a poor substitute for RAM?
                answer: speed | slower | access time
            elaboration: >-
              A drive is far slower than RAM. Even an SSD takes hundreds of times as long to answer, and you feel
              those waits as stutters.
          - id: closes
            answers:
              - As a last resort the operating system terminates programs to free memory.
              - If there is still no room, the system force closes some apps.
              - Background apps get killed.
            hints:
              - Why does a phone app sometimes start from scratch when you return to it?
              - What is left for the system to do when every other way of making room has run out?
            prompts:
              - text: As a last resort, what does the system do to some of the apps?
                answer: closes | kills | quits | terminates | ends | shuts down
            elaboration: >-
              As a last resort the system closes programs to free their memory. Phones do this routinely to apps in
              the background.
        misconceptions:
          - id: delete-files
            answers:
              - Deleting photos and documents frees up RAM.
              - The computer erases your saved files when memory runs out.
            correction: >-
              Saved photos and documents do not take up RAM while they are closed. Deleting them would not free any,
              and the system will not erase them to get more.

      - id: app-crash
        text: Why can one app crash without bringing down the whole computer?
        summary: >-
          Each app has its own private memory, and the hardware blocks any attempt to reach outside it. When an app
          goes wrong, the operating system ends just that process and takes back what it was using.
        expectations:
          - id: own-memory
            answers:
              - Each process runs in its own private address space.
              - Every app gets a separate area of memory all to itself.
              - Apps have isolated memory.
            hints:
              - Why does one flooded compartment not sink a ship, and what is the parallel in a computer?
              - How are the data of two running apps arranged, relative to each other?
            prompts:
              - text: Each app is given its own private area of what?
                answer: memory | RAM | address space
            elaboration: >-
              Each app runs in its own private area of memory, called an address space, so the mess it makes is
              confined to its own data.
          - id: blocked
            answers:
              - The processor blocks any attempt to access memory that a program does not own.
              - If an app tries to write somewhere off limits, the hardware stops the attempt.
              - Illegal memory access is blocked.
            hints:
              - A buggy app tries to write over something that is not its own. What happens at that instant?
              - Rules are of little use unless they are enforced. How is that done here?
            prompts:
              - text: What does the processor do to an attempt to touch forbidden memory?
                answer: blocks | stops | refuses | denies | prevents | traps
            elaboration: >-
              The processor checks every use of memory and blocks any that is out of bounds, before harm is done.
          - id: ends
            answers:
              - The operating system terminates only the faulty process.
              - The OS steps in and shuts down just the app that went wrong.
              - The OS kills the crashed app.
            hints:
              - Who puts up the message saying that an app has a problem, and what has it just done?
              - Something is still in charge when an app goes wrong. How does it deal with the culprit?
            prompts:
              - text: What does the operating system do to the faulty process?
                answer: ends | terminates | kills | closes | shuts down | stops
            elaboration: >-
              The operating system stays in control and ends just the faulty process, leaving the others to carry on.
          - id: reclaims
            answers:
              - The operating system reclaims the memory and files that the crashed program held.
              - The OS cleans up afterward and frees whatever the app was using.
              - The app's resources are released.
            hints:
              - A crashed app was holding two gigabytes and several open files. What becomes of them?
              - What does a hotel do after a guest leaves in a hurry, and what is the equivalent here?
            prompts:
              - text: What does the system do with the memory that the crashed app was using?
                answer: frees | reclaims | releases | reuses | takes back | clears
            elaboration: >-
              The operating system keeps a record of what each app holds, so it can take back the memory and open
              files for others to use.
        misconceptions:
          - id: antivirus
            answers:
              - Antivirus software is what keeps a crash from spreading.
              - A crash means that the app has caught a virus.
            correction: >-
              Most crashes come from ordinary programming mistakes, not viruses. A computer with no antivirus software
              survives them just as well.

      - id: why-drivers
        text: Why does a new device need a driver, and why do many devices work as soon as you plug them in?
        summary: >-
          Each kind of device has its own commands, and a driver translates the operating system's general requests
          into them. A device identifies itself when plugged in, and the system often has a suitable standard driver
          already.
        expectations:
          - id: differ
            answers:
              - Each model of device has its own set of commands.
              - Devices from different makers all speak different languages.
              - Every device works differently.
            hints:
              - Why can the system not send exactly the same signals to every printer ever made?
              - Hundreds of companies design hardware on their own. What problem does that create?
            prompts:
              - text: Each model of hardware understands its own special set of what?
                answer: commands | instructions | signals | language | protocol
            elaboration: Each model of device can have its own commands, and no system can know them all in advance.
          - id: translates
            answers:
              - A driver translates the operating system's requests into commands for the device.
              - The driver is like an interpreter between the computer and the hardware.
              - Drivers tell the OS how to talk to the device.
            hints:
              - You click Print. What part does the driver play in what follows?
              - Which human profession is most like a driver's job, and why?
            prompts:
              - text: What does a driver do to the system's requests so that the device can follow them?
                answer: translates | converts | interprets
            elaboration: >-
              A driver translates. It turns a general request, such as printing a page, into the exact signals that
              the device needs.
          - id: identifies
            answers:
              - A device identifies itself to the computer when connected.
              - When you plug something in, the gadget tells the computer what kind of thing it is.
              - The device sends its ID.
            hints:
              - How does your laptop know that you plugged in a mouse rather than a camera?
              - What might the very first message along the cable be about?
            prompts:
              - text: What does a device announce as soon as it is connected?
                answer: identity | ID | what it is | type | model | name
            elaboration: A device identifies itself when it is connected, sending codes for its type, maker and model.
          - id: built-in
            answers:
              - The operating system already includes standard drivers for common devices.
              - The computer comes with generic drivers, so there is nothing to install.
              - Common drivers are preinstalled.
            hints:
              - A brand-new keyboard works at once, even with no internet connection. Where did its driver come from?
              - Nearly all mice follow one standard. What can be done ahead of time because of that?
            prompts:
              - text: The driver for an ordinary mouse comes included with what?
                answer: operating system | OS | Windows | computer
            elaboration: >-
              The operating system comes with standard drivers for common devices such as keyboards, mice and USB
              sticks, so there is often nothing to install.
        misconceptions:
          - id: chip
            answers:
              - A driver is a physical chip inside the device.
              - The driver is the motor or cable that powers the hardware.
            correction: >-
              Despite the name, a driver is not a physical part. It is a piece of software that runs on your computer.

      - id: key-press
        text: How does pressing a key end up as a letter in the right window?
        summary: >-
          The keyboard sends a code for the key, and an interrupt gets the processor's attention. The operating system
          uses your keyboard layout to turn the code into a character, and passes it to the window that has the focus.
        expectations:
          - id: key-code
            answers:
              - The keyboard sends a code identifying which key was pressed.
              - The keyboard sends the computer a signal with the number of the key you hit.
              - The keyboard sends a scan code.
            hints:
              - What actually travels from the keyboard to the computer?
              - The keyboard cannot see what is printed on its keys. What does it know, and what can it do with that?
            prompts:
              - text: What does the keyboard send to say which key went down?
                answer: code | scan code | number | signal
            elaboration: >-
              The keyboard sends a code that says which key went down. The code stands for a position on the keyboard,
              not yet for a letter.
          - id: interrupt
            answers:
              - An interrupt makes the processor pause its work to handle the input.
              - The CPU gets alerted and briefly stops what it is doing to deal with the key.
              - The key press triggers an interrupt.
            hints:
              - The processor is busy with something else. How does it find out that you have typed?
              - Why is a doorbell better than going to the door every minute, and what is the parallel here?
            prompts:
              - text: What is the signal that grabs the processor's attention called?
                answer: interrupt | IRQ
            elaboration: >-
              The input causes an interrupt, a signal that makes the processor set its work aside for a moment and
              deal with what has arrived.
          - id: layout
            answers:
              - The operating system uses the keyboard layout to map the key to a character.
              - The computer looks up which letter that key means in your language settings.
              - The layout turns the code into a character.
            hints:
              - The same key gives Q in London and A in Paris. How can that be?
              - Where along the way is it decided which letter you meant, and how?
            prompts:
              - text: Which setting decides the character that each key produces?
                answer: layout | language | keymap
            elaboration: >-
              The operating system looks the key up in your keyboard layout to find the character, taking account of
              keys such as Shift.
          - id: focus
            answers:
              - The operating system delivers the input to the window that has the focus.
              - The letter is passed to whichever app is active, the one you last clicked.
              - The active window gets the input.
            hints:
              - Three windows are open. Why does your typing show up in only one?
              - What changes when you click on a window before you type?
            prompts:
              - text: A window receives your typing only when it has what?
                answer: focus | active | cursor
            elaboration: >-
              The operating system hands the character to the window that has the focus, usually the one you last
              clicked, and that app draws it.
        misconceptions:
          - id: direct
            answers:
              - The keyboard sends letters straight to the screen.
              - The keys are wired directly to the monitor, with no software involved.
            correction: >-
              It feels that direct, but the keyboard has no link to the screen. Software handles every key press on
              the way.

      - id: file-system
        text: >-
          How does the operating system store a file and find it again, and why is moving a huge file to another
          folder on the same drive instant?
        summary: >-
          A file's contents are stored in blocks, and the file system keeps an index of which blocks belong to it. A
          folder is only a list of names that point to files, so moving a file changes an entry while the data stays
          where it is.
        expectations:
          - id: blocks
            answers:
              - A file's contents are stored in fixed-size blocks on the drive.
              - The file gets split into small chunks that can sit anywhere on the disk.
              - Files are stored in blocks.
            hints:
              - The free space on a drive is scattered in small gaps. How can a big video still fit?
              - How might a drive's space be divided up to suit files of every size?
            prompts:
              - text: What are the equal-sized units of space that hold a file's contents called?
                answer: blocks | clusters | sectors | chunks
            elaboration: >-
              A file's contents are stored in small blocks of a fixed size, which need not be next to each other on
              the drive.
          - id: index
            answers:
              - The file system keeps an index of where each file's data is located.
              - The computer has a table that says where on the disk to find every file.
              - An index records file locations.
            hints:
              - How does the system get to your essay without searching the whole drive?
              - How do you find one book in a library of a million?
            prompts:
              - text: What does the file system consult to learn where a file's data lies?
                answer: index | table | catalog | map | inode | metadata
            elaboration: >-
              The file system keeps an index of where each file's data lies, much as a library catalog tells you the
              shelf.
          - id: folders
            answers:
              - A folder is a list of names that point to files.
              - Folders just hold links to files, not the actual contents.
              - A directory is a list of entries.
            hints:
              - If you could read a folder's own data, what would you find written there?
              - How is a folder more like a playlist than like a box?
            prompts:
              - text: A folder is really just a list of what?
                answer: names | entries | pointers | links | references
            elaboration: A folder is only a list of names, each pointing to a file or to another folder.
          - id: move
            answers:
              - Moving a file changes only its directory entry, while the data stays in place.
              - Nothing gets copied in a move, since the computer just updates the file's path.
              - Only the pointer changes.
            hints:
              - Moving a film to a USB stick takes minutes. What is different about a move within one drive?
              - What is the least that would have to change for a file to show up somewhere else?
            prompts:
              - text: During such a move, what happens to the file's actual data?
                answer: stays | unchanged | stays put | nothing
            elaboration: >-
              A move on the same drive only rewrites the file's entry. The data stays where it is, so its size makes
              no difference.
        misconceptions:
          - id: physical-folders
            answers:
              - Each folder is a physical area of the drive.
              - Moving a file carries all of its bytes over to another region of the disk.
            correction: >-
              The icons suggest boxes, but a folder is not a region of the drive. Two files in one folder may be
              stored far apart.

      - id: deleted-files
        text: Why can a deleted file sometimes be recovered after you empty the trash, and why does the chance fade?
        summary: >-
          Deleting removes only the file's entry and marks its space as free, so the data lingers. It is lost once new
          data overwrites it, and an SSD usually erases freed space by itself quite soon.
        expectations:
          - id: entry
            answers:
              - Deleting removes only the file's index entry, leaving the data on the drive.
              - The computer just forgets where the file is, but the contents are still there.
              - Only the pointer is removed.
            hints:
              - Writing a huge file takes minutes, but deleting it takes an instant. What does that suggest?
              - What happens to a library book if its catalog card is thrown away?
            prompts:
              - text: Deleting leaves the contents alone and removes only what?
                answer: entry | pointer | reference | name | record | link | index
            elaboration: >-
              Deleting removes only the entry that says where the file is. The data itself stays on the drive, where a
              recovery tool may find it.
          - id: free
            answers:
              - The file's space is marked as free for reuse.
              - The computer labels that part of the disk as available.
              - The blocks are marked free.
            hints:
              - After you empty the trash, the drive reports more room. What has changed?
              - How does the system regard the part of the drive that the file occupied?
            prompts:
              - text: The space that the file occupied is marked as what?
                answer: free | available | unused | reusable
            elaboration: >-
              The file's space is marked as free, like a vacancy sign on a hotel room that has not been cleaned yet.
          - id: overwrite
            answers:
              - New data eventually overwrites the old contents.
              - As you save more things, they get written on top of the deleted file.
              - The data gets overwritten.
            hints:
              - Why do recovery experts tell you to stop using the drive at once?
              - What might installing a big game do to your chances, and why?
            prompts:
              - text: What do newly saved files eventually do to the old data?
                answer: overwrite | replace | write over
            elaboration: >-
              Sooner or later new data overwrites the old, and then it is gone. The more you use the drive, the
              likelier that becomes.
          - id: trim
            answers:
              - An SSD erases freed blocks by itself in the background.
              - Solid-state drives wipe deleted data on their own soon afterward.
              - TRIM clears deleted data on SSDs.
            hints:
              - Why might the kind of drive make a difference to your chances?
              - Flash memory must be blank before it can be written. How might a drive get ahead on that chore?
            prompts:
              - text: Which kind of drive wipes deleted data by itself in the background?
                answer: SSD | solid state | flash
            elaboration: >-
              An SSD erases deleted data by itself, once a command called TRIM has told it what is no longer needed.
              Recovery can become impossible within minutes.
        misconceptions:
          - id: wiped
            answers:
              - Emptying the trash instantly destroys the file's contents.
              - Once the recycle bin is emptied, every bit is immediately set to zero.
            correction: >-
              Emptying the trash looks final, but it is not the same as shredding. That is worth remembering before
              you sell a computer.

      - id: app-compatibility
        text: Why won't a program made for a Windows PC run on an Android phone, and how can developers reach both?
        summary: >-
          A program relies on its own operating system's services and is compiled for one kind of processor, and both
          usually differ between a PC and a phone. Developers either build a version for each, or write for a common
          layer such as the browser.
        expectations:
          - id: system-calls
            answers:
              - Each operating system offers different system calls and libraries.
              - The program asks for Windows services that Android does not have.
              - The two systems have different APIs.
            hints:
              - How does a program get a window drawn or a file opened, and why would that be a problem on the phone?
              - Even on the very same PC, a Windows program will not run directly under Linux. What is missing?
            prompts:
              - text: What are a program's requests to its operating system called?
                answer: system calls | API | syscalls
            elaboration: >-
              Each operating system offers its own system calls and libraries. A Windows program asks for services
              that Android does not provide.
          - id: instruction-set
            answers:
              - PC and phone processors usually have different instruction sets.
              - The phone's ARM chip cannot understand machine code made for an Intel chip.
              - The CPU architectures differ.
            hints:
              - Leave the software aside. What about the two devices themselves could get in the way?
              - A finished program is a list of very low-level commands. Who has to be able to read them?
            prompts:
              - text: Machine code is written for one particular kind of what?
                answer: processor | CPU | chip | instruction set | architecture
            elaboration: >-
              Most PCs have x86 processors and nearly all phones have ARM ones. Their instruction sets differ, so
              machine code for one means nothing to the other.
          - id: port
            answers:
              - Developers can compile a separate version for each platform.
              - The makers can build one app for Windows and another for Android.
              - Port the program to each system.
            hints:
              - Why does a download page often have several buttons?
              - What does a publisher do to sell one novel in both France and Japan, and what is the equivalent for software?
            prompts:
              - text: Developers can build a separate what for each platform?
                answer: version | app | port | edition
            elaboration: >-
              Developers can build a separate version for each platform, adapting the code and compiling it again.
              This is called porting.
          - id: common-layer
            answers:
              - Developers can target a cross-platform layer such as a web browser.
              - Make a web app, which works on any device that has a browser.
              - Use a cross-platform framework.
            hints:
              - How could a developer write the program just once and still reach everybody?
              - Which things do you use on both a laptop and a phone without installing them, and how is that possible?
            prompts:
              - text: Which app, found on both devices, can run the same code on each?
                answer: browser | Chrome | Firefox
            elaboration: >-
              Developers can write for a layer that exists on both, such as a web browser or a cross-platform
              framework, and let it deal with the differences.
        misconceptions:
          - id: rename
            answers:
              - Changing the file extension will make the program run.
              - You only have to rename the .exe file to .apk.
            correction: >-
              Renaming a file changes its label and nothing inside it, so the phone would be no better able to run it.
          - id: too-weak
            answers:
              - Phones are simply too weak to run PC programs.
              - The only problem is that a phone lacks the power.
            correction: >-
              Power is not the obstacle. A modern phone outruns many older PCs, yet it cannot directly run even the
              tiniest Windows program.

      - id: permissions
        text: >-
          Why does a phone's operating system make apps ask before using your camera or files, and how can it enforce
          your answer?
        summary: >-
          An app might misuse your private data, and giving it only what it needs limits the harm it can do. Each app
          is confined to a sandbox, and must go through the operating system, which checks every request against your
          answer.
        expectations:
          - id: misuse
            answers:
              - An app could be malicious and misuse private data.
              - Some apps would spy on you or steal your information.
              - Permissions protect your privacy.
            hints:
              - Why might you be uneasy if a flashlight app wanted your contacts?
              - How much do you know about the people who wrote your apps, and why does that matter?
            prompts:
              - text: What might a dishonest app do to you with free use of your camera and microphone?
                answer: spy | record | watch | snoop
            elaboration: An app might spy on you or take your private data, and you cannot tell that from its icon.
          - id: least-privilege
            answers:
              - Granting each app only the access it needs limits the possible damage.
              - An app that only gets what its job requires cannot do much harm if hacked.
              - Apps should get the least privilege necessary.
            hints:
              - Why are permissions granted one by one, instead of all together?
              - Why does a hotel give you a key to one room, and not the master key?
            prompts:
              - text: How much access should an app be given?
                answer: minimum | least | only what it needs | as little as possible | necessary
            elaboration: >-
              Giving an app only the access it needs limits the damage if it goes wrong or is hacked. This is the
              principle of least privilege.
          - id: sandbox
            answers:
              - Each app runs in a sandbox that isolates it from the rest of the system.
              - Apps are locked in their own little area and cannot reach outside.
              - Apps are sandboxed.
            hints:
              - What can a newly installed phone app reach before you have agreed to anything, and why?
              - How do you let a toddler play freely without having the run of the house? What is similar for apps?
            prompts:
              - text: What is the restricted space in which an app runs called?
                answer: sandbox | container
            elaboration: >-
              Each app runs in a sandbox, a closed-off space in which it can reach its own data and little else.
          - id: gatekeeper
            answers:
              - The operating system checks every request for a device or file against the permissions granted.
              - Apps have to go through the OS to get to the camera, and the OS can refuse.
              - The OS controls all access to the hardware.
            hints:
              - You said no, but the app tries to take a picture anyway. What happens next?
              - What route does an app's request take on its way to the camera?
            prompts:
              - text: What does the system do with a request for something that you have not allowed?
                answer: refuses | denies | blocks | rejects
            elaboration: >-
              Every request for the camera or your files goes through the operating system, which checks your answer
              and refuses if it was no.
        misconceptions:
          - id: store-safe
            answers:
              - Every app in an official store is completely safe.
              - App stores check everything, so you can always tap Allow.
            correction: >-
              Store reviews catch many bad apps, but not all of them. It is still worth thinking before you tap Allow.
          - id: honor-system
            answers:
              - Apps obey your choice voluntarily.
              - Saying no is just a polite request that the app is free to ignore.
            correction: >-
              Your answer does not rest on the app's good manners. It holds even for an app that would like to ignore
              it.

      - id: why-updates
        text: Why is it risky to put off software updates, and why does an update often need a restart?
        summary: >-
          Software has flaws that attackers can use, and updates repair them. Once a fix is published the flaw is
          common knowledge, so delay grows more dangerous. A restart replaces the old code that is still running in
          memory.
        expectations:
          - id: flaws
            answers:
              - Software contains security vulnerabilities that attackers can exploit.
              - Programs have bugs that hackers can use to break in.
              - Old software has security holes.
            hints:
              - An operating system has millions of lines, all written by fallible people. What follows?
              - How can malware get into a computer whose owner has done nothing careless?
            prompts:
              - text: What do attackers look for in software as a way in?
                answer: vulnerabilities | bugs | flaws | holes | weaknesses
            elaboration: >-
              All large software has bugs, and some are vulnerabilities: holes through which an attacker can get in.
          - id: patches
            answers:
              - Updates contain patches that repair known flaws.
              - An update fixes the problems that have been found.
              - Updates patch the bugs.
            hints:
              - Many updates change nothing that you can see. What are they for?
              - How is an update like a car maker's recall?
            prompts:
              - text: What does a security update do to a known flaw?
                answer: fixes | patches | repairs | closes
            elaboration: >-
              Updates carry patches that fix the flaws found so far. A fix does you no good until it is installed.
          - id: public
            answers:
              - Releasing a fix reveals the flaw to attackers.
              - Once an update is out, criminals learn about the weakness and target people who have not installed it.
              - The flaw becomes public knowledge.
            hints:
              - Why might the danger be greater the week after an update comes out than the week before?
              - Who else studies an update closely, and what do they gain?
            prompts:
              - text: Releasing a fix turns a secret flaw into what kind of knowledge?
                answer: public | common | widely known
            elaboration: >-
              Releasing a fix makes the flaw public. Attackers study the update and then go after the machines that do
              not have it yet.
          - id: restart
            answers:
              - The old code keeps running in memory until a restart loads the new version.
              - Files that are in use cannot be swapped out while the system is running.
              - Restarting loads the new code.
            hints:
              - The new files are on the drive, but you have not restarted. What is the computer actually running?
              - Why is it hard to change a car's engine while driving, and what is the parallel?
            prompts:
              - text: Until you restart, where does the old code keep running?
                answer: memory | RAM
            elaboration: >-
              Code that is already running stays in memory in its old form. A restart clears it out and loads the new
              version.
        misconceptions:
          - id: cosmetic
            answers:
              - Updates only add features and change how things look.
              - Skipping updates is harmless as long as the computer works fine.
            correction: >-
              New looks and features are only the visible part of an update. A computer can seem to work perfectly and
              still badly need one.

      - id: virtual-machine
        text: How can one computer run several operating systems at once, and why is that useful?
        summary: >-
          A hypervisor divides the real hardware among virtual machines, each of which looks like a whole computer to
          the system inside it. The machines are isolated from one another, and sharing one computer costs less than
          buying several.
        expectations:
          - id: hypervisor
            answers:
              - A hypervisor divides the real processor and memory among the systems.
              - A special program shares out the actual hardware between the operating systems.
              - A hypervisor manages the hardware.
            hints:
              - Each system expects to be in charge of the processor and memory. What keeps them from fighting?
              - An operating system referees among apps. What would be needed one level further down?
            prompts:
              - text: What is the software that divides the real hardware among the systems called?
                answer: hypervisor | virtual machine monitor
            elaboration: >-
              A layer of software called a hypervisor controls the real hardware and gives each system a share of the
              processor and memory.
          - id: illusion
            answers:
              - Each guest system runs in a virtual machine that imitates a complete computer.
              - Every OS is tricked into thinking it has a computer of its own.
              - Each OS gets a virtual machine.
            hints:
              - From the point of view of one of those systems, what does the world look like?
              - How could you satisfy a system that insists on having a whole computer to itself?
            prompts:
              - text: What is a computer that exists only in software called?
                answer: virtual machine | VM
            elaboration: >-
              Each system runs in a virtual machine, a software imitation of a whole computer, and behaves as if it
              had that computer to itself.
          - id: isolation
            answers:
              - Virtual machines are isolated, so a problem in one does not affect the others.
              - You can try risky software in one system without harming the rest.
              - Each system is safely walled off.
            hints:
              - Why might a security researcher open a suspicious file this way?
              - One of the systems crashes or catches a virus. What does that mean for its neighbors, and why?
            prompts:
              - text: A virus in one system cannot easily reach the others, because they are kept how?
                answer: isolated | separate | apart | sandboxed
            elaboration: >-
              The systems are isolated, so a crash or an infection in one normally leaves the others untouched.
          - id: saves
            answers:
              - Sharing one physical machine reduces hardware and energy costs.
              - You save money because you do not have to buy a separate computer for each system.
              - Fewer physical computers are needed.
            hints:
              - A company has ten servers, each busy a tenth of the time. What could it gain?
              - You own a Mac but need one Windows program. Why is this approach attractive?
            prompts:
              - text: What does a company save by running ten systems on one computer?
                answer: money | cost | hardware | energy | electricity
            elaboration: >-
              One well-used computer can do the work of several idle ones, which saves money on hardware, space and
              electricity.
        misconceptions:
          - id: dual-boot
            answers:
              - You have to reboot to switch from one operating system to another.
              - Only one system can be running, and you pick which at startup.
            correction: >-
              That describes dual booting, where you choose one system at startup. Here they really are all running
              together, with no restart in between.
  - id: internet
    title: The internet
    questions:
      - id: packets
        text: How does a large file travel across the internet, and why is it sent that way?
        summary: >-
          The file is split into small packets, each labeled with the address it is going to, and the receiver puts
          them back in order. Sending data this way lets many people share the same links.
        expectations:
          - id: split
            answers:
              - The file is divided into small packets.
              - The data gets broken up into lots of little pieces that are sent separately.
              - Data is split into packets.
            hints:
              - How would you send a whole book if you could mail only postcards?
              - What has to be done to a big file before it sets off?
            prompts:
              - text: What are the small pieces of data that cross the internet called?
                answer: packets
            elaboration: >-
              The file is split into packets, each typically no more than about 1,500 bytes, so even one photo takes
              thousands.
          - id: address
            answers:
              - Each packet is labeled with the IP address of its destination.
              - Every piece carries a label saying where it is going.
              - Packets carry a destination address.
            hints:
              - How does the network know that this data is meant for you?
              - What does the post office need from you before it can deliver anything, and what is the equivalent here?
            prompts:
              - text: What must each piece carry so that the network knows where to deliver it?
                answer: address | IP | destination | header
            elaboration: >-
              Every piece of data carries the IP address of its destination, just as an envelope carries a street
              address.
          - id: reassemble
            answers:
              - The receiver reassembles the packets in order using their sequence numbers.
              - The pieces are put back together in the right order at the other end.
              - The file is reassembled on arrival.
            hints:
              - Data can arrive jumbled. Why does your photo not look jumbled?
              - What work is left for the receiving computer?
            prompts:
              - text: What does the receiving computer do with all the pieces?
                answer: reassembles | puts together | reorders | combines | rebuilds | joins
            elaboration: >-
              The receiver puts the file back together, using numbers sent with the data to get the order right.
          - id: share
            answers:
              - Packets let many users share the same links efficiently.
              - Lots of people can use one cable at once, because no big transfer hogs the line.
              - Many transfers can share a connection.
            hints:
              - text: What would happen to your short message if a neighbor's film had to go through in one unbroken stretch?
                answer: it would be held up | it would wait for the film
              - Millions of people depend on one undersea cable. How does this way of sending help them?
            prompts:
              - text: This way of sending lets many users do what with one cable?
                answer: share
            elaboration: >-
              Sending data this way lets many people share the same links. Their traffic is interleaved, so no one
              transfer ties up the line.
        misconceptions:
          - id: dedicated-line
            answers:
              - A dedicated line is reserved between the two computers for the whole transfer.
              - The file travels whole, in one piece, down a private connection.
            correction: >-
              Old telephone calls did reserve a line from end to end. The internet reserves nothing for you, and a
              large file does not travel as one lump.

      - id: routing
        text: How does data find its way across the world, and what happens if a cable on the way is cut?
        summary: >-
          Data is passed from router to router, and each looks up the destination in its table to choose the next
          step. Routers tell one another which routes are working, so when a cable is cut, traffic moves to another
          path.
        expectations:
          - id: hops
            answers:
              - Packets are forwarded from router to router toward the destination.
              - The data hops through a chain of routers, each passing it along.
              - Routers relay the data hop by hop.
            hints:
              - No single cable runs from your home to a server in Japan. How does your data get there?
              - How does a parcel cross the world when no one truck goes the whole way?
            prompts:
              - text: Which devices pass data along from one network to the next?
                answer: routers
            elaboration: Data is handed from router to router, often a dozen or more, each taking it one hop closer.
          - id: table
            answers:
              - Each router looks up the destination address in a routing table to choose the next hop.
              - A router reads the IP address and checks its list to pick the best direction.
              - Routing tables decide the next step.
            hints:
              - Data reaches a junction with five outgoing cables. How is the choice made?
              - What does a signpost do for a traveler, and what might play that part in a network?
            prompts:
              - text: In what does a router look up a destination?
                answer: table | routing table
            elaboration: >-
              Each router looks up the destination address in its routing table. The table gives only the next step,
              not the whole journey.
          - id: updates
            answers:
              - Routers exchange information about which routes are available.
              - The routers tell each other when a link goes down.
              - Routers share route updates.
            hints:
              - How could equipment in London come to know of a break under the Pacific?
              - Networks change every minute. How does anything's knowledge of them stay current?
            prompts:
              - text: From whom does a router learn that a distant link has failed?
                answer: other routers | neighbors | peers
            elaboration: >-
              Routers keep telling their neighbors which destinations they can reach, so news of a break spreads
              within seconds or minutes.
          - id: reroute
            answers:
              - Traffic is rerouted along an alternative path when a link fails.
              - There are many ways to get there, so the data just goes around the break.
              - Data takes another route.
            hints:
              - Undersea cables are damaged every week. Why do you so rarely notice?
              - What do drivers do when a bridge is closed, and what makes that possible?
            prompts:
              - text: When a cable is cut, what does the traffic take instead?
                answer: another route | different path | detour | alternative | another way | another cable
            elaboration: >-
              Most places are joined by several paths, so traffic takes another route around the break, though it may
              be a slower one.
        misconceptions:
          - id: central
            answers:
              - One central computer controls all internet traffic.
              - Everything goes through a main hub that plans the whole journey.
            correction: >-
              The internet has no control center. It is tens of thousands of separately run networks, and no one
              machine plans the journey.
          - id: satellites
            answers:
              - Most data crosses the oceans by satellite.
              - Internet traffic is normally beamed up to space and back down.
            correction: >-
              Satellites carry only a tiny share. Nearly all traffic between continents runs through fiber-optic
              cables on the seabed.

      - id: lost-packets
        text: How can a download arrive perfect when the network sometimes loses or damages packets?
        summary: >-
          Packets are numbered, so gaps show, and each has a checksum, so damage shows. The receiver acknowledges what
          arrived safely, and the sender sends the rest again.
        expectations:
          - id: numbers
            answers:
              - Sequence numbers let the receiver detect missing packets.
              - The packets are numbered, so a gap shows that one is missing.
              - Packets are numbered.
            hints:
              - How could you tell that a page had fallen out of a book?
              - How can the receiver notice something that never came?
            prompts:
              - text: What does each packet carry that makes a gap easy to spot?
                answer: number | sequence number
            elaboration: Packets carry sequence numbers. If 1, 2 and 4 arrive, the receiver can tell that 3 is missing.
          - id: checksum
            answers:
              - A checksum lets the receiver detect corrupted packets.
              - Each packet has a check value that will not match if the data got changed.
              - Checksums reveal damage.
            hints:
              - A packet arrives with one bit flipped. How could anybody tell?
              - How does the total on a receipt help you notice a misprinted price?
            prompts:
              - text: What is the value that is calculated from a packet's data to reveal damage called?
                answer: checksum | CRC | hash
            elaboration: >-
              Each packet carries a checksum calculated from its data. The receiver repeats the calculation and
              discards the packet if the results differ.
          - id: acknowledge
            answers:
              - The receiver sends acknowledgments for the packets that arrive.
              - Your computer tells the sender which pieces it got.
              - The receiver confirms receipt.
            hints:
              - The sender cannot see the far end. How does it know how things are going?
              - What do you do during a phone call while someone reads out a long address?
            prompts:
              - text: What does the receiver send back when a packet arrives safely?
                answer: acknowledgment | acknowledgement | ACK | confirmation | receipt
            elaboration: The receiver sends back acknowledgments, short messages that say which data has arrived safely.
          - id: resend
            answers:
              - The sender retransmits any packet that was lost or damaged.
              - Whatever did not make it just gets sent again.
              - Lost packets are resent.
            hints:
              - Noticing a problem is only half the job. How is it put right?
              - Why does the sender hold on to its copy of a packet for a while?
            prompts:
              - text: What does the sender do about a packet that seems not to have arrived?
                answer: resends | sends again | retransmits | retries
            elaboration: >-
              The sender keeps a copy of each packet and sends it again if it does not get through. Only the missing
              data needs repeating.
        misconceptions:
          - id: guesses
            answers:
              - The computer guesses the missing parts of the file.
              - The receiver fills the holes by making up something similar.
            correction: >-
              A video call may paper over a gap with a guess, but a download cannot. A single wrong bit could ruin a
              program.

      - id: why-dns
        text: >-
          Why does the internet need the Domain Name System (DNS), and what would you notice if your DNS server
          stopped answering?
        summary: >-
          The network delivers data to numeric IP addresses, but people remember names, so DNS translates one into the
          other. Without it, sites would fail to open by name even though your connection was fine, apart from those
          whose addresses were still cached.
        expectations:
          - id: numbers
            answers:
              - Computers on the internet are located by numeric IP addresses.
              - The network needs a number to know where to send data.
              - Machines use IP addresses.
            hints:
              - What does the network itself need in order to deliver something?
              - When you tap a friend's name to call them, what does the phone network really use? What is similar online?
            prompts:
              - text: What identifies a computer to the routers of the internet?
                answer: IP address | IP | number | address
            elaboration: >-
              The network finds computers by numeric IP addresses, such as 192.0.2.7. Routers cannot deliver to a
              name.
          - id: names
            answers:
              - People remember names more easily than numbers.
              - Nobody wants to memorize a string of digits for every website.
              - Names are easier to remember.
            hints:
              - Why does an advertisement say example.org rather than 192.0.2.7?
              - How many of your friends' phone numbers could you recite, and what does that show?
            prompts:
              - text: Compared with strings of digits, names are easier for people to do what with?
                answer: remember | memorize | recall
            elaboration: People remember names far more easily than strings of digits, which is why sites go by names.
          - id: translates
            answers:
              - DNS translates domain names into IP addresses.
              - DNS is like a phone book that looks up the number for a website's name.
              - DNS maps names to addresses.
            hints:
              - What question does your computer put to a DNS server, and what comes back?
              - What has to happen between your typing a site's name and your computer contacting it?
            prompts:
              - text: What does DNS do to a name so that the network can use it?
                answer: translates | converts | looks up | resolves | maps
            elaboration: >-
              DNS translates a domain name into an IP address, as your contacts list turns a friend's name into a
              phone number.
          - id: outage
            answers:
              - Without DNS, sites would fail to open by name although the connection still worked.
              - You would get a server not found error even though you were still online.
              - Most websites would not load.
            hints:
              - Your Wi-Fi is fine but your DNS server is silent. You type the name of a new site. What do you see?
              - How would such a failure look to someone who had never heard of DNS?
            prompts:
              - text: With no DNS answer, what would your browser show in place of a new site?
                answer: error | not found
            elaboration: >-
              Sites would fail to open by name, although your connection was fine. A few might work for a while,
              because recent answers are cached.
        misconceptions:
          - id: hosts
            answers:
              - DNS servers store the websites themselves.
              - DNS is a search engine like Google that finds pages about a topic.
            correction: >-
              DNS holds no web pages and does not search them. The sites live on their own servers, which keep running
              even when DNS is down.

      - id: load-page
        text: Once your browser has found a website's server, how does the page get onto your screen?
        summary: >-
          The browser sends a request, and the server replies with HTML. The browser then fetches the images, styles
          and scripts that the HTML refers to, and lays out and draws the page on your own device.
        expectations:
          - id: request
            answers:
              - The browser sends an HTTP request for the page.
              - Your browser asks the server for the page you want.
              - The browser requests the page.
            hints:
              - The server has thousands of pages. How does it know which one to give you?
              - Who speaks first in this exchange, and what do they say?
            prompts:
              - text: What does the browser send to the server to get things started?
                answer: request | HTTP request
            elaboration: >-
              The browser sends the server a request, in a protocol called HTTP, naming the page that it wants.
          - id: html
            answers:
              - The server responds with an HTML document describing the page.
              - The site sends back the code for the page.
              - The server returns HTML.
            hints:
              - What do you see if you choose View Source, and where did it come from?
              - What form does the server's reply take?
            prompts:
              - text: In which language is the page that the server sends back written?
                answer: HTML
            elaboration: >-
              The server replies with HTML, a text document that holds the page's words and marks its headings, links
              and other parts.
          - id: more-files
            answers:
              - The browser fetches the additional images, style sheets and scripts that the page refers to.
              - Pictures and other extra files are downloaded separately.
              - Images, CSS and JavaScript are fetched next.
            hints:
              - On a slow connection, why do the words often appear before the photos?
              - One page can involve a hundred trips to servers. What are they all for?
            prompts:
              - text: Besides the main document, what else does the browser usually have to fetch?
                answer: images | pictures | scripts | styles | CSS | JavaScript | files
            elaboration: >-
              The browser goes on to fetch the images, style sheets and scripts that the page refers to, each as a
              separate file.
          - id: render
            answers:
              - The browser renders the page by laying out and drawing its content.
              - Your own device turns the code into what you see.
              - The browser renders the page.
            hints:
              - Why does the text rearrange itself when you narrow the window, even offline?
              - Everything has arrived, but it is only data. What remains to be done, and by whom?
            prompts:
              - text: What is the browser's job of laying out and drawing a page called?
                answer: rendering | render | painting
            elaboration: >-
              The browser renders the page: it works out where everything goes on your particular screen, and draws
              it.
        misconceptions:
          - id: picture
            answers:
              - The server sends a finished screenshot of the page.
              - You are watching a live view of the server's own screen.
            correction: >-
              What arrives is not a picture of the page. If it were, you could not select the words or have them fit
              any size of window.

      - id: home-network
        text: How can all the devices in a home share one internet connection that has a single public IP address?
        summary: >-
          The router gives each device a private address, and replaces it with the one public address on outgoing
          traffic. It keeps a table of those connections, and uses it to pass each reply to the device that asked.
        expectations:
          - id: private
            answers:
              - Each device is given its own private IP address on the local network.
              - The router hands every gadget a local address that only works inside the house.
              - Devices get private addresses.
            hints:
              - Within the house, how is your phone told apart from the television?
              - An apartment building has one street address. What else does each apartment need, and what is the parallel?
            prompts:
              - text: What kind of address does each device get for use inside the home?
                answer: private | local | internal
            elaboration: >-
              Each device gets a private address, such as 192.168.1.5, which has meaning only inside the home network.
          - id: nat
            answers:
              - The router replaces the private source address with its public address on outgoing packets.
              - Everything going out is relabeled so that it seems to come from the router.
              - The router performs network address translation (NAT).
            hints:
              - A website sees the same sender whether you use your phone or your laptop. Why?
              - What must be done to a packet as it leaves the house, if an answer is ever to find its way back?
            prompts:
              - text: What does the router do to the sender's address on each outgoing packet?
                answer: replaces | translates | swaps | changes | rewrites | NAT
            elaboration: >-
              The router replaces the sender's address on each outgoing packet with the one public address. This is
              network address translation, or NAT.
          - id: table
            answers:
              - The router records each connection in a table, using port numbers.
              - The router keeps track of which device asked for what.
              - The router remembers who made each request.
            hints:
              - What would a receptionist who mails letters for a whole office need to write down?
              - Two people at home open the same site together. What information keeps their visits from getting mixed up?
            prompts:
              - text: In what does the router note down each outgoing connection?
                answer: table | list | log | record
            elaboration: >-
              The router keeps a table of which device started each connection, telling the connections apart by port
              numbers.
          - id: replies
            answers:
              - The router forwards each incoming reply to the correct device.
              - When an answer comes back, the router passes it on to the right phone or laptop.
              - Responses are sent on to the right device.
            hints:
              - A video arrives at the home's one public address. What happens to it next?
              - You have seen to the outward trip. What about the return?
            prompts:
              - text: What does the router do with a reply that arrives from outside?
                answer: forwards | passes on | sends on | delivers | routes | directs
            elaboration: >-
              When a reply comes in, the router readdresses it and forwards it to the device that is waiting for it.
        misconceptions:
          - id: broadcast
            answers:
              - The router sends everything to every device in the house.
              - All the devices receive all the traffic and pick out their own.
            correction: >-
              The router does not hand everything to everyone. Your laptop is not sent the film that the television is
              streaming.
          - id: wifi-is-internet
            answers:
              - Wi-Fi is the same thing as the internet.
              - Each device connects straight to the internet provider through the air.
            correction: >-
              Wi-Fi is only the short radio link inside your home. You can have a perfect Wi-Fi signal and no internet
              at all.

      - id: bandwidth-latency
        text: Why can a video call lag on a connection that downloads big files quickly?
        summary: >-
          Downloads depend on bandwidth, the amount of data carried each second. A conversation depends on latency,
          the time that each piece takes to arrive. Distance adds latency, and so do queues on busy links.
        expectations:
          - id: bandwidth
            answers:
              - Download speed reflects bandwidth, the amount of data carried per second.
              - A fast download only means that lots of data can get through at once.
              - Downloads depend on bandwidth.
            hints:
              - An advertisement promises 500 megabits per second. What exactly is being measured?
              - What does adding lanes do for a highway, and what is the equivalent for a connection?
            prompts:
              - text: What is the amount of data that a connection can carry each second called?
                answer: bandwidth | throughput | capacity
            elaboration: >-
              A quick download shows high bandwidth, which is the amount of data that the connection carries each
              second.
          - id: latency
            answers:
              - A live call depends on latency, the time each packet takes to arrive.
              - For talking, what matters is the delay before your words reach the other person.
              - Calls need low ping.
            hints:
              - A truck full of drives moves an enormous amount of data. Why could you not hold a conversation that way?
              - What else about a connection could you measure, besides how much it carries?
            prompts:
              - text: What is the time that data takes to reach the other end called?
                answer: latency | ping | delay
            elaboration: >-
              A call depends on latency, the time that each piece of data takes to arrive. Even a third of a second
              has people talking over each other.
          - id: distance
            answers:
              - Signals take longer to travel over a greater distance.
              - The farther away the other person is, the longer the trip takes.
              - Distance adds delay.
            hints:
              - Why is a call to Australia different from a call across town?
              - What limit would remain even with perfect equipment and nobody else online?
            prompts:
              - text: Since no signal can outrun light, what about a route sets its shortest possible travel time?
                answer: distance | length | how far
            elaboration: >-
              Distance adds delay. Light in a fiber covers about 200 kilometers each millisecond, so the far side of
              the world is at least a tenth of a second away.
          - id: queues
            answers:
              - Packets wait in queues at routers when the network is congested.
              - When the network is busy, your data gets stuck in line behind other traffic.
              - Congestion holds packets up.
            hints:
              - Why does your call get worse when a roommate starts a huge upload?
              - What happens when data reaches a router faster than it can leave?
            prompts:
              - text: Where do packets wait when a link is busy?
                answer: queue | buffer | line | router
            elaboration: On a busy link, packets wait in queues behind other traffic, like cars at a toll booth.
        misconceptions:
          - id: megabits
            answers:
              - More megabits per second makes each signal travel faster.
              - Buying a bigger internet plan always gets rid of lag.
            correction: >-
              A bigger plan does not make signals move any faster along the cable, so a call can lag even on the most
              expensive one.

      - id: streaming
        text: How does a streaming service keep a film playing smoothly for millions of viewers on uneven connections?
        summary: >-
          The video is compressed, and the player keeps a buffer of what comes next. It switches to lower quality when
          the connection slows, and it gets the film from one of many servers placed near viewers.
        expectations:
          - id: compressed
            answers:
              - The video is compressed to reduce the amount of data sent.
              - The film is shrunk so that there is much less to download.
              - Video is compressed.
            hints:
              - Raw video would need over a gigabit each second, yet a few megabits will do. How?
              - One frame of a film is nearly the same as the last. How could that be put to use?
            prompts:
              - text: What is done to a video so that it takes far fewer bits?
                answer: compressed | compression | encoded
            elaboration: >-
              The video is compressed to a tiny fraction of its size, largely by describing only what changes from one
              frame to the next.
          - id: buffer
            answers:
              - The player downloads ahead into a buffer to cover brief interruptions.
              - Your device loads the next bit of the film before you get there.
              - The player buffers ahead.
            hints:
              - Your train enters a tunnel, but the film plays on for half a minute. How?
              - What does the pale bar in front of the playback marker show?
            prompts:
              - text: What is the player's reserve of upcoming video called?
                answer: buffer | buffering
            elaboration: >-
              The player downloads ahead and keeps a reserve, called a buffer, from which it can go on playing through
              a short interruption.
          - id: adaptive
            answers:
              - The player adapts the video quality to the speed of the connection.
              - When your internet slows down, the picture drops to a lower resolution.
              - Quality adjusts automatically.
            hints:
              - Your connection halves in speed for the rest of the evening. What could the player give up to avoid stopping?
              - Why does a film sometimes turn blurry for a while?
            prompts:
              - text: What does the player lower when the connection slows?
                answer: quality | resolution | bitrate
            elaboration: >-
              The player adjusts the quality to suit the connection. The film is stored in several versions, and the
              player can switch every few seconds.
          - id: nearby
            answers:
              - A content delivery network keeps copies on servers near the viewers.
              - The film is stored in lots of places around the world, so you get it from somewhere close.
              - Nearby CDN servers deliver the video.
            hints:
              - What would go wrong if every viewer on Earth drew on one building in California, and how would you fix it?
              - Why does a supermarket chain have many warehouses, and what is the parallel?
            prompts:
              - text: Where, relative to the viewers, does the service keep copies of the film?
                answer: nearby | near | close | locally
            elaboration: >-
              The service keeps copies on many servers close to viewers, a content delivery network, which spreads the
              load and shortens the trip.
        misconceptions:
          - id: whole-file
            answers:
              - The entire film is downloaded before playback starts.
              - Your device has the whole movie saved as soon as you press play.
            correction: >-
              The whole film could not arrive in the second or two before it starts. Most of it has not been sent yet
              when you begin watching.
          - id: broadcast
            answers:
              - The service broadcasts one signal to everybody, like television.
              - All viewers tune in to the same single transmission.
            correction: Each viewer gets a separate stream. That is why you can pause without pausing anyone else.

      - id: why-https
        text: How does HTTPS protect you on a cafe's Wi-Fi, and what can other people still see?
        summary: >-
          HTTPS encrypts what you send and receive, uses a certificate to prove that you have reached the site named
          in the address, and detects tampering on the way. Others can usually still see which site you are visiting.
        expectations:
          - id: encrypts
            answers:
              - HTTPS encrypts the data so that eavesdroppers cannot read it.
              - What you send is scrambled, so people snooping only see gibberish.
              - The traffic is encrypted.
            hints:
              - Someone at the next table records your traffic as you type a password. What do they get, and why?
              - How could you pass a note across a room without the people who carry it learning what it says?
            prompts:
              - text: What does HTTPS do to your data to make it unreadable to others?
                answer: encrypts | encryption | scrambles
            elaboration: >-
              HTTPS encrypts your data with keys that only your browser and the site have, so an eavesdropper gets
              nothing readable.
          - id: certificate
            answers:
              - A certificate proves that the server really belongs to the domain requested.
              - Your browser checks that you are talking to the real site and not an impostor.
              - Certificates verify the site's identity.
            hints:
              - What if the cafe's router pretended to be your bank?
              - How does a border officer know you are who you claim to be, and what might a website do that is similar?
            prompts:
              - text: What does a site present to prove its identity?
                answer: certificate
            elaboration: >-
              The site presents a certificate, signed by an authority that your browser trusts, and proves that it is
              the rightful holder. An impostor cannot.
          - id: integrity
            answers:
              - HTTPS detects any tampering with the data in transit.
              - Nobody can change the page or your messages on the way without being noticed.
              - Data cannot be secretly altered.
            hints:
              - Apart from reading your traffic, what else might a dishonest network try to do with it?
              - What is the seal on a medicine bottle for, and what would be its equivalent here?
            prompts:
              - text: Each message carries a kind of seal, which reveals what?
                answer: tampering | changes | alteration | modification
            elaboration: >-
              Every message carries a mathematical seal, so any tampering on the way is detected and the altered data
              is rejected.
          - id: visible
            answers:
              - Observers can still see which site you are connecting to.
              - The cafe can tell what website you visit, though not what you do there.
              - The domain name and IP address stay visible.
            hints:
              - What can a mail carrier learn from a sealed envelope?
              - What does the network have to know in order to deliver your traffic at all?
            prompts:
              - text: What can the cafe usually still learn about your browsing?
                answer: which site | domain | website | address | destination
            elaboration: >-
              Others can usually still see which site you are connected to, since its address is needed for delivery.
              They cannot see which pages you read there.
        misconceptions:
          - id: padlock
            answers:
              - The padlock means that a website is honest and trustworthy.
              - A site with HTTPS cannot be a scam.
            correction: >-
              Scam sites use HTTPS too. It protects the connection, and says nothing about whether the people at the
              other end are honest.
          - id: anonymous
            answers:
              - HTTPS makes you completely anonymous online.
              - With HTTPS nobody can tell anything at all about your browsing.
            correction: >-
              HTTPS does not make you invisible. It hides a great deal from the people around you, but not everything.

      - id: cookies
        text: >-
          How does a website remember that you are logged in, and how can advertisers use the same trick to follow you
          between sites?
        summary: >-
          The site gives your browser a cookie with a unique ID, the browser sends it back with each request, and the
          server matches it to your account. An advertiser whose content is embedded in many sites can get its own
          cookie back from each, unless your browser blocks that.
        expectations:
          - id: stores
            answers:
              - The site stores a cookie containing a unique ID in your browser.
              - When you log in, the website gives your browser a little token to keep.
              - The site sets a cookie.
            hints:
              - What does a coat check hand you, and what might a website do that is similar?
              - Why does clearing your browsing data log you out?
            prompts:
              - text: What is the small piece of data that a site leaves in your browser called?
                answer: cookie | token
            elaboration: >-
              When you log in, the site gives your browser a cookie, a small piece of text holding a long random ID.
          - id: sends-back
            answers:
              - The browser sends the cookie back with every later request to that site.
              - Each time you open another page, your browser shows the token again.
              - The cookie goes with each request.
            hints:
              - Each request reaches the server as if from a stranger. What does your browser do about that?
              - What do you do with a festival wristband each time you come to the gate? What is the parallel?
            prompts:
              - text: When does the browser send a site's ID back to it?
                answer: every request | each request | every time | each time | every visit | always
            elaboration: >-
              Your browser automatically sends the cookie back with every request to that site, so you need not type
              your password on each page.
          - id: lookup
            answers:
              - The server matches the ID to your session in its records.
              - The website looks up the code to find which account is yours.
              - The server links the ID to your account.
            hints:
              - To the server, a long random number arrives. How does that become a greeting with your name in it?
              - What must the site keep at its own end for the scheme to work?
            prompts:
              - text: The server uses the ID to look up your what?
                answer: account | session | record | profile | identity
            elaboration: >-
              The server looks the ID up in its records to find whose session it is, as a coat check matches a ticket
              to a coat.
          - id: third-party
            answers:
              - An advertiser embedded in many sites receives its own third-party cookie from each.
              - The same ad company has trackers on lots of websites and recognizes you on all of them.
              - Third-party cookies link your visits across sites.
            hints:
              - A news site and a shoe shop are unrelated. What might their pages nevertheless have in common?
              - Where do the ads on a page come from, and what does that company learn each time?
            prompts:
              - text: What is a cookie called when it belongs to a company other than the site you are visiting?
                answer: third-party | tracking | 3rd party
            elaboration: >-
              One advertiser's content is embedded in many sites, so it gets its own third-party cookie back from each
              and can link your visits. Some browsers now block this.
        misconceptions:
          - id: programs
            answers:
              - Cookies are programs that run on your computer like viruses.
              - A cookie can search through your files and read them.
            correction: A cookie is only a bit of text. It cannot run, infect anything or look through your files.
          - id: password
            answers:
              - The cookie contains your actual password.
              - The browser retypes your password on every page.
            correction: >-
              A well-built site never puts your password in a cookie, and your browser does not send the password
              again for each page.

      - id: account-safety
        text: How do attackers get into online accounts without having to guess the password, and what stops them?
        summary: >-
          Attackers trick people into typing passwords on fake sites, and try passwords leaked from one site on
          others. A different password for each site contains a leak, and a second factor or a passkey means that a
          stolen password is not enough.
        expectations:
          - id: phishing
            answers:
              - Phishing tricks people into entering their password on a fake site.
              - Scammers send an email pretending to be your bank so that you hand over your login.
              - Attackers use phishing.
            hints:
              - How might someone get you to tell them your password willingly?
              - An urgent message says your account will close unless you follow a link. What is going on?
            prompts:
              - text: What is the trick of using fake messages and login pages called?
                answer: phishing | social engineering
            elaboration: >-
              In phishing, a message that seems to come from someone you trust leads to a fake login page, and you
              hand over the password yourself.
          - id: leaks
            answers:
              - Attackers try passwords leaked from one site on other sites.
              - Hackers steal logins in a data breach and use them to get into your other accounts.
              - Leaked passwords get tried elsewhere.
            hints:
              - A small forum you joined years ago is hacked. Why might your email now be in danger?
              - Where could a criminal get millions of real passwords at once, and what would they do next?
            prompts:
              - text: Lists of real passwords reach criminals after a site suffers what?
                answer: breach | leak | hack
            elaboration: >-
              When one site is breached, attackers try the leaked passwords on many other sites. This is called
              credential stuffing.
          - id: unique
            answers:
              - Using a unique password for each site confines the damage of a breach.
              - Let a password manager give every account a different password.
              - Never reuse passwords.
            hints:
              - How could you make sure that trouble at one site stays at that site?
              - Why do your home, your bike and your locker not share a key? What is the lesson?
            prompts:
              - text: To contain a leak, each of your passwords should be what?
                answer: unique | different | used only once
            elaboration: >-
              Use a different password for every site, so that losing one opens only one door. A password manager
              makes this practical.
          - id: second-factor
            answers:
              - Two-factor authentication makes a stolen password insufficient.
              - Turn on a second step, like a code from your phone, so that the password alone is not enough.
              - Use 2FA or a passkey.
            hints:
              - Suppose a thief already has your password. What could still keep them out?
              - Why is a PIN alone not enough to take money from a cash machine, and how could an account work like that?
            prompts:
              - text: What is it called when logging in takes both a password and something that you have?
                answer: two-factor | 2FA | MFA | two-step | multi-factor | second factor
            elaboration: >-
              Two-factor authentication asks for something else as well, such as your phone, so a stolen password is
              not enough. Passkeys go further and leave no password to steal.
        misconceptions:
          - id: complex
            answers:
              - One really complicated password is safe to use everywhere.
              - A password with enough symbols and digits cannot be stolen.
            correction: >-
              Complexity helps only against guessing. Once someone has a copy of a password, it makes no difference
              how complicated it is.

      - id: cloud
        text: What really happens when you keep a document in the cloud, and what do you gain and risk?
        summary: >-
          The document is stored on a company's servers in data centers. You can reach it from any device, and copies
          in several places protect it from hardware failure. In return you trust the provider with your privacy, and
          depend on being able to reach your account.
        expectations:
          - id: servers
            answers:
              - The document is stored on a provider's servers in a data center.
              - Your file gets uploaded to some company's computers.
              - Files live on remote servers.
            hints:
              - If you set out to visit your document in person, where would you end up?
              - Every bit has to be physically somewhere. Where are these?
            prompts:
              - text: On what kind of computers is a cloud document kept?
                answer: servers | data center
            elaboration: >-
              The document is sent over the internet to a company's servers, housed in large buildings called data
              centers.
          - id: anywhere
            answers:
              - The document can be accessed from any device with an internet connection.
              - You can open your file on your phone or any other computer, wherever you are.
              - Files are available anywhere.
            hints:
              - You left your laptop at home and the essay is due. How does the cloud help?
              - Why do people no longer carry their work around on USB sticks?
            prompts:
              - text: From which devices can you open a cloud document once you sign in?
                answer: any | all | every | anywhere
            elaboration: You can reach the document from any device that is online, just by signing in.
          - id: copies
            answers:
              - The provider keeps redundant copies, so hardware failure does not lose the data.
              - Your work is backed up, so the file survives even if a computer breaks.
              - Multiple copies guard against loss.
            hints:
              - Drives fail every day at a big cloud company. Why do customers not notice?
              - How does the provider prepare for a fire in one of its buildings?
            prompts:
              - text: What does the provider keep in several places in case a drive fails?
                answer: copies | backups | replicas | duplicates
            elaboration: >-
              The provider keeps several copies on different machines, so a broken drive, theirs or yours, does not
              destroy the document.
          - id: privacy
            answers:
              - The provider or an intruder may be able to read your data.
              - Your private files could be seen by the company or leaked in a hack.
              - You risk your privacy.
            hints:
              - Why might you hesitate to keep a diary there?
              - Whom are you trusting, and with what?
            prompts:
              - text: If other people might read your document, what have you lost?
                answer: privacy | confidentiality | secrecy
            elaboration: >-
              You give up some privacy. Unless the service is end-to-end encrypted, the provider can read your
              document, and so might someone who breaks in.
          - id: dependence
            answers:
              - You can lose access if the service or your connection goes down.
              - With no internet or a locked account, you cannot get to your files.
              - An outage can lock you out.
            hints:
              - When might your document be perfectly safe and yet of no use to you?
              - What has to be working, outside your own laptop, for you to open it?
            prompts:
              - text: During an outage, or if your account is locked, what do you lose?
                answer: access
            elaboration: >-
              You depend on the service. An outage, a lost connection or a locked account can cut you off from your
              own work.
        misconceptions:
          - id: in-the-air
            answers:
              - Cloud files float in the air with no physical location.
              - The cloud keeps your data up in the sky on satellites.
            correction: >-
              The name is only a metaphor. Your document is not in the air or in space, but somewhere quite solid on
              the ground.
