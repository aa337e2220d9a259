"""What an instructor does with students' answers.

`dialogues` and `sheets` hold the two kinds of answer, and each offers its own as an `AnswerSource`. `review`
and `regrades` work on both kinds. Neither kind imports them.
"""
