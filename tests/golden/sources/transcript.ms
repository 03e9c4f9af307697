.\" Twenty-five numbered lines to a page, inside a ruled frame.
.ds CH
.nr HM 0.3i
.nr FM 0.3i
.LP
.ll 6.6i
.ft CR
.ps 12
.vs 24p
.nf
.de SHEET
.nr line 0 1
.sp |0.5i
\h'5.5i'Page \\$1
.sp |0.7i
\h'0.35i'\D'p 5.9i 0 0 8.7i -5.9i 0'
.sp |9.7i
\h'1.9i'\s-2Fairhand Reporting Service, Eastmere\s0
.sp |1.1i
..
.de L
.ie \\n+[line]<10 \0\\n[line]\h'0.35i'\\$*
.el \\n[line]\h'0.35i'\\$*
..
.SHEET 14
.L "     Q.   Where were you standing when the barge"
.L "reached the lock?"
.L "     A.   On the upper gate, on the side nearest to"
.L "the cottage. I had just closed the second paddle and"
.L "was waiting for the level to settle."
.L "     Q.   Were you alone?"
.L "     A.   Yes."
.L "     Q.   How long have you worked there?"
.L "     A.   It will be 19 years in May."
.L "     Q.   And what was the weather that morning?"
.L "     A.   Dry and clear, with no wind to speak of."
.L "     Q.   Could you see the person at the tiller?"
.L "     A.   Not at first. There was a stack of timber on"
.L "the deck, and it stood a good deal higher than the"
.L "cabin roof."
.L "     Q.   Would you say that the barge was going too"
.L "fast for the conditions?"
.L "          MR. VELLACOURT:  Objection. The witness has"
.L "not been offered as an expert."
.L "          THE COURT:  She may say what she saw. Go on,"
.L "please."
.L "     A.   It was faster than I like. Most boats are"
.L "down to a walking pace by the white post, and this one"
.L "was still pushing a wave when it passed the landing"
.L "stage, so I put down my windlass and shouted to them"
.bp
.SHEET 15
.L "to go astern."
.L "     Q.   Did anyone answer?"
.L "     A.   No. I heard the engine change, but by then"
.L "there were only about 20 feet left."
.L "     Q.   What happened next?"
.L "     A.   The bow struck the left gate and lifted it"
.L "off its pin. I held on to the rail until the water had"
.L "stopped moving, and then I went in and telephoned the"
.L "office."
.L "     Q.   Did you write any of this down?"
.L "     A.   Yes, in the lock book, that same evening."
.L "     Q.   Is this the book, and is that your writing"
.L "at the foot of the page?"
.L "     A.   It is. The blot is mine as well. My hands"
.L "were not very steady."
.L "          MS. ARKENDALE:  I have no further questions"
.L "for this witness."
.L "          THE COURT:  Then we will rise for ten"
.L "minutes. Please do not discuss your evidence with"
.L "anyone while you wait."
.L
.L
.L
.L
.L
