.nr PS 12
.nr VS 24
.nr LL 6.5i
.nr LT 6.5i
.nr PI 0.5i
.nr PD 0
.nr HY 0
.ds LH QUEUES AND CLOCKS
.ds CH
.ds RH %
.de H
.LP
.ne 4
\\$1
..
.de P
.PP
.na
..
.P1
.LP
.ce 3
\fBDoes a Visible Clock Make a Queue Feel Shorter?\fR
Noor Esterby and Calum Whitlaw
School of Psychology, University of Eastmere
.H "1. Introduction"
.P
People who wait in line tend to overestimate how long they have stood there.
Shops have tried music, mirrors and screens to distract them, and many have taken down their clocks
in the belief that a customer who cannot see the time will not count it.
We know of no test of that belief outside the laboratory.
.P
There is reason to think it mistaken.
An uncertain wait feels longer than a known one, and a clock removes at least one kind of doubt.
We therefore expected that a clock would bring estimates closer to the truth.
.H "2. Method"
.H "2.1 Setting and participants"
.P
The study took place in a post office with a single line and three counters.
Over four weeks we spoke to every fifth customer who left the building, and
412 of them agreed to answer two questions.
Nobody was told beforehand that the wait was being timed.
.H "2.2 Procedure"
.P
A large clock hung above the counters on alternate days.
An observer seated by the door noted when each customer joined the line and when a clerk
greeted them.
Outside, a second observer, who did not know the true figure, asked how long the wait had been and
how annoying it had felt on a scale from one to seven.
Customers who had looked at a watch or a telephone were kept in the sample, since they are part
of any real queue.
.H "3. Results"
.P
The true wait averaged six minutes in both conditions.
Without the clock, customers put it at nearly nine minutes; with the clock, they put it at seven.
Annoyance fell as well, but only among those who had waited for less than ten minutes.
The difference was the same in the morning and in the afternoon, and it did not depend on the age of
the customer or on the kind of business that had brought them in.
Nor did it fade as the regular customers grew used to the clock.
.H "3.1 Long waits"
.P
Beyond ten minutes the effect was reversed.
Customers who could see the clock were more annoyed than those who could not, and several quoted
the exact length of their wait before we had asked for it.
.H "4. Discussion"
.P
A clock seems to help an office that is usually quick and to expose one that is not.
Managers who have hidden theirs might do better to open another counter.
