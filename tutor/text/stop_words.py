"""Words that say too little about a topic to count as terms.

Words that can make an answer wrong are left off on purpose: negations (not, no, never, without),
comparisons (more, less, same), directions and order (up, down, before, after, first, last), and numbers.
"""

_BY_KIND = {
    "determiners": """
        a an the this that these those each every either any some such another other others own certain
        various several all both whole enough lot lots plenty much many sort sorts kind kinds""",
    "pronouns": """
        i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
        she her hers herself it its itself they them their theirs themselves oneself ones anybody anyone
        anything everybody everyone everything somebody someone something thing things stuff
        thee thou thy thine ye""",
    "question words": """
        what whatever whatsoever which whichever who whoever whom whomever whose when whenever where
        wherever why how however whether whence whither""",
    "auxiliaries": """
        am is are was were be been being have has had having do does did doing done can could may might
        must shall should will would ought im ive youre youve theyre theyve weve hes shes thats whats theres
        heres lets gonna gotta wanna""",
    "prepositions": """
        about aboard according across against along alongside amid amidst among amongst around as aside at
        atop beside besides between beyond by concerning considering despite during for from in including
        into of on onto per regarding respecting through throughout thru to toward towards unto upon versus
        via vs with within""",
    "conjunctions": """
        and or but so yet because cuz since although though albeit while whilst whereas if unless
        until till than then once lest provided""",
    "connectives": """
        accordingly additionally also alternatively anyhow anyway anyways consequently conversely else
        finally further furthermore hence henceforth incidentally indeed instead likewise meantime
        meanwhile moreover namely nevertheless nonetheless notwithstanding otherwise overall regardless
        respectively similarly still subsequently thereafter thereby therefore therein thereof thereto
        thereupon thus hereafter hereby herein hereupon whereafter whereby wherefore wherein whereupon""",
    "time and place": """
        again ago already anymore anytime anywhere elsewhere ever everywhere here now often someday somehow
        sometime sometimes somewhere soon there""",
    "degree and stance": """
        actually admittedly almost apparently arguably basically definitely especially essentially even
        fairly frankly generally honestly hopefully just kinda literally maybe perhaps possibly pretty
        probably quite rather really simply somewhat sorta sure technically too totally very well""",
    "light verbs": """
        become becomes became becoming come comes came coming get gets got gotten getting go goes went
        gone going let letting make makes made making seem seems seemed seeming say says said saying tell
        tells told think thinks thinking guess suppose supposed believe consider considered mention
        mentioned try tries tried trying want wants wanted use uses used using like""",
    "interjections": """
        ah aha alright eh er erm hello hey hi hm hmm huh oh ok okay oops please thank thanks uh um umm
        wow yeah yep""",
    "abbreviations": "al cf eg et etc ie viz",
}

STOP_WORDS = frozenset(word for words in _BY_KIND.values() for word in words.split())
