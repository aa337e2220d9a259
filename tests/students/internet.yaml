# Scripted students' answers to the bundled course. They are model-written, and not tuned to any matcher.
# For each expectation, `fresh`, `terse` and `learner` are right and `opposite` is wrong.

packets:
  fresh:
    split: it gets chopped up into tons of tiny chunks
    address: each chunk has the ip of where its headed written on it
    reassemble: your computer stitches them all back into the file once they get there
    share: that way everyone's stuff can be mixed on the same wires and nobody blocks anybody
  terse:
    split: split into pakets
    address: each has destinaton ip
    reassemble: reasembled at the end
    share: many users shair the line
  learner:
    split: the file is divide in many small part
    address: every packet have the direction of the receiver computer
    reassemble: in the destination the parts are join again in correct order
    share: like this many persons can use same cable in same time
  opposite:
    split: The file is not divided into packets.
    address: Packets do not carry a destination address.
    reassemble: The sender reassembles the packets, not the receiver.
    share: Packets stop users from sharing the same links.
  misconception:
    dedicated-line: it opens up a direct line just for you and sends the entire thing in one go

routing:
  fresh:
    hops: it gets handed along from one router to another until it arrives
    table: each one looks at where its addressed and has a list of which way to send it
    updates: the routers are always letting their neighbours know whats working and whats broken
    reroute: it just takes a detour over some other cable
  terse:
    hops: hops thru routrs
    table: routing tabel picks next hop
    updates: routers tell eachother about outages
    reroute: gets reroutd
  learner:
    hops: the data is passing from a router to other router
    table: router see the address and search in his table the best way
    updates: the routers are inform between them which way is working
    reroute: if cable is cut the data go by other way
  opposite:
    hops: Packets are not forwarded from router to router.
    table: Routers ignore the destination address when choosing the next hop.
    updates: Routers never exchange information about routes.
    reroute: Traffic cannot take another path when a link fails.
  misconception:
    central: theres a master server in charge of the internet that directs everything
    satellites: it bounces off satellites to get to other countries

lost-packets:
  fresh:
    numbers: they're labelled 1 2 3 and so on so you can see if one got skipped
    checksum: theres a bit of math on each packet that wont add up if its been corrupted
    acknowledge: your side keeps replying got it for each one
    resend: the server has another go at any that went missing
  terse:
    numbers: packets numberd so gaps show
    checksum: cheksum finds errors
    acknowledge: reciever sends acks
    resend: lost ones resnt
  learner:
    numbers: each packet have a number so we know which is missing
    checksum: with the checksum the computer can see if packet is damage
    acknowledge: the receiver send a confirmation when packet is arrived
    resend: the lost packets are sending one more time
  opposite:
    numbers: Packets are not numbered.
    checksum: A checksum cannot detect corrupted packets.
    acknowledge: The sender sends acknowledgments to the receiver for the packets that arrive.
    resend: Lost packets are never sent again.
  misconception:
    guesses: your computer just makes its best guess at what was in the gaps

why-dns:
  fresh:
    numbers: servers are really found by their ip which is a bunch of digits
    names: humans are bad at remembering long numbers, words are easier
    translates: you give it google.com and it tells you the ip for it
    outage: typing in a site would just give you an error even with the wifi working
  terse:
    numbers: computers use ip adresses
    names: names easyer to remember
    translates: turns domian into ip
    outage: sites wont laod
  learner:
    numbers: the computers are find each other with number IP
    names: for the people is more easy remember a name than numbers
    translates: DNS is convert the name of site to the address IP
    outage: the websites not open but the internet is still connect
  opposite:
    numbers: Computers on the internet are located by names, not by IP addresses.
    names: People remember numbers more easily than names.
    translates: DNS does not translate names into IP addresses.
    outage: Without DNS, sites would still open by name as usual.
  misconception:
    hosts: dns is where all the web pages are kept

load-page:
  fresh:
    request: chrome sends a message saying give me this page
    html: it answers with the page's source code
    more-files: then it goes back for the photos and css and whatever else the page mentions
    render: the browser reads all that and builds the layout you actually look at
  terse:
    request: browser sends http reqest
    html: server retruns html
    more-files: gets imgs css js too
    render: browser rendrs it
  learner:
    request: the browser is ask to the server the page
    html: the server give back a file of HTML
    more-files: after it download also the images and the scripts
    render: the browser is draw the page in the screen from the code
  opposite:
    request: The server sends an HTTP request to the browser.
    html: The browser responds to the server with an HTML document.
    more-files: The browser does not fetch any images or scripts.
    render: The server renders the page, not the browser.
  misconception:
    picture: the website basically sends over an image of what the page looks like

home-network:
  fresh:
    private: everything in the house gets its own 192.168 number
    nat: on the way out the router puts its own public ip on everything in place of yours
    table: it writes down who asked for which site
    replies: so when the response shows up it can hand it to the laptop that wanted it
  terse:
    private: each device has privte ip
    nat: router does nat, swaps adress
    table: router traks who requested what
    replies: fowards reply to right device
  learner:
    private: every device have a internal address only for the home
    nat: router is change the private address for the public one
    table: the router is remember which device made each petition
    replies: when answer is coming the router give it to correct device
  opposite:
    private: Each device is given its own public IP address.
    nat: The router replaces the public address with a private one on outgoing packets.
    table: The router keeps no record of the connections.
    replies: The router does not forward replies to the device that asked.
  misconception:
    broadcast: it blasts all the data to all the devices and they each grab theirs
    wifi-is-internet: wifi is the internet so everything just connects to it directly

bandwidth-latency:
  fresh:
    bandwidth: downloading is about how much you can push through the pipe per second
    latency: calls are about how long it takes each bit to get there, the ping
    distance: if they're on the other side of the planet the signal needs a while to get there
    queues: if lots of people are using it your packets get backed up at the router
  terse:
    bandwidth: downloads = bandwith
    latency: calls need low latancy
    distance: farther = more dely
    queues: congeston, packets queue
  learner:
    bandwidth: the download depend of how many data can pass in one second
    latency: for the call is important the time of delay, the latency
    distance: when the person is very far the signal need more time
    queues: when network is full the packets must wait in a line
  opposite:
    bandwidth: Bandwidth is the time each packet takes to arrive.
    latency: A live call needs high latency.
    distance: Signals take less time over a greater distance.
    queues: Packets never wait in queues when the network is congested.
  misconception:
    megabits: you just need to pay for more mbps and the lag goes away

streaming:
  fresh:
    compressed: they squash the video down so it doesnt need as much data
    buffer: it preloads the next minute or so in case your wifi hiccups
    adaptive: it goes from hd to blurry if your signal gets bad instead of stopping
    nearby: netflix has servers all over so theres one not far from you
  terse:
    compressed: video is compresed
    buffer: bufers ahead
    adaptive: lowers qualty if slow
    nearby: cdn, servers neer you
  learner:
    compressed: the film is compress for be more small
    buffer: the player is download before some seconds of the video
    adaptive: if internet is slow the quality of image is go down
    nearby: they have copies of film in servers near of the users
  opposite:
    compressed: The video is sent uncompressed.
    buffer: The player does not download ahead.
    adaptive: The player raises the video quality when the connection slows.
    nearby: The copies are kept on servers far from the viewers.
  misconception:
    whole-file: it downloads the full movie first and then plays it
    broadcast: its sent out once like a tv channel and everyone picks up the same feed

why-https:
  fresh:
    encrypts: everything gets jumbled with a key so the guy next to you cant make sense of it
    certificate: the site has to show a certificate so you know its not a fake
    integrity: if someone messes with the data in the middle your browser will know
    visible: they can still tell youre on youtube, just not which video
  terse:
    encrypts: data is encryptd
    certificate: cert proves site is reel
    integrity: detects tamperng
    visible: can still see the domian
  learner:
    encrypts: the informations are encrypt so other persons cannot read
    certificate: the certificate is confirm that is the true website
    integrity: nobody can modify the data in the way without we notice
    visible: the others can see still which website I am visit
  opposite:
    encrypts: HTTPS does not encrypt the data.
    certificate: A certificate proves the visitor's identity, not the site's.
    integrity: HTTPS cannot detect tampering with the data.
    visible: Observers cannot see which site you are connecting to.
  misconception:
    padlock: if it has the lock icon you know the site is legit and wont rip you off
    anonymous: it hides you totally so no one can see a thing

cookies:
  fresh:
    stores: after you sign in it saves a small file with an id on your computer
    sends-back: your browser attaches that id whenever you click to a new page there
    lookup: the site checks the id against its database and sees its you
    third-party: ad networks have their stuff on loads of different pages so they see the same id pop up everywhere
  terse:
    stores: site saves cokie in browser
    sends-back: cookie sent w evry request
    lookup: server matchs id to account
    third-party: 3rd party cookies track u accross sites
  learner:
    stores: the website put a cookie with identification in my browser
    sends-back: the browser is send again the cookie in each visit
    lookup: the server is search this code for know which user I am
    third-party: the publicity company is in many webs and recognise my cookie in all
  opposite:
    stores: The browser stores a cookie with a unique ID in the website.
    sends-back: The browser never sends the cookie back to the site.
    lookup: The server cannot match the ID to your account.
    third-party: An advertiser embedded in many sites cannot link your visits.
  misconception:
    programs: cookies are little bits of spyware that run and dig through your computer
    password: it saves your password in the cookie and logs in again each time

account-safety:
  fresh:
    phishing: they make a lookalike login page and get you to type it in yourself
    leaks: some other site gets hacked and they try that same login everywhere
    unique: dont use the same one twice, let something like bitwarden make them up
    second-factor: have it text you a code too so knowing the password doesnt get them in
  terse:
    phishing: phising emails
    leaks: leaked pasword from data breach
    unique: diffrent password per site
    second-factor: use 2fa
  learner:
    phishing: they send false email and the person write his password in false page
    leaks: hackers take the passwords stolen of one site and try in others
    unique: we must have other password for each account
    second-factor: activate the verification of two steps with the phone
  opposite:
    phishing: Phishing does not trick people into giving up their passwords.
    leaks: Attackers never try leaked passwords on other sites.
    unique: Use the same password for every site.
    second-factor: With two-factor authentication a stolen password is enough.
  misconception:
    complex: just make one super long password with symbols and use that for everything

cloud:
  fresh:
    servers: its really sitting on google's machines in a big warehouse somewhere
    anywhere: i can get at it from the library pc or my phone or wherever
    copies: they duplicate it so you wont lose it if a drive dies
    privacy: the company could look at your stuff or hackers could get it
    dependence: if their site is down or you have no wifi youre stuck without it
  terse:
    servers: stored on compnay servers
    anywhere: acess from any device
    copies: its backed up, multiple copys
    privacy: privicy risk
    dependence: no internet no acess
  learner:
    servers: the document is save in the computers of a company
    anywhere: I can open it from all devices in every place
    copies: the company make many copies so the file is not lose
    privacy: other persons maybe can read my private documents
    dependence: if there is not connection I cannot arrive to my files
  opposite:
    servers: The document is not stored on the provider's servers.
    anywhere: The document can be accessed from only one device.
    copies: The provider keeps only a single copy.
    privacy: Neither the provider nor an intruder could ever read your data.
    dependence: You cannot lose access when the service goes down.
  misconception:
    in-the-air: its not stored anywhere really its just out there in the air
