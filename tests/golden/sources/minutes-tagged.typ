#set document(title: "Minutes")
#set page(paper: "a4", margin: 25mm, numbering: "1")
#set text(11pt, font: "Libertinus Serif", lang: "en")

= Minutes of the committee, 6 May 2031

The meeting opened at half past seven in the vestry, with six members present. The minutes of the
April meeting were read and agreed.

== Accounts for the spring concert

The treasurer reported a small surplus, which was due _entirely_ to the sale of
cakes.#footnote[The piano tuner has not yet sent a bill.]

#table(
  columns: (1fr, auto, auto), align: (left, right, right),
  table.header[Item][Income][Cost],
  [Tickets], [1,240], [],
  [Hire of the church, including two rehearsals and the heating on the evening of the concert], [], [480],
  [Soloists], [], [850],
  [Cakes], [215], [40],
)

== The summer tour

The secretary read out the reply from the host choir:

#quote(block: true)[We can find beds for thirty singers, and for two more if they do not mind
sharing a loft with the apples.]

The committee agreed on these steps:

+ Book the coach by the end of the month.
+ Ask each section who will come.
  - Tenors are to be asked twice.
  - Partners may travel at cost.
+ Send the programme to the printer.

The meeting closed at ten past nine.
