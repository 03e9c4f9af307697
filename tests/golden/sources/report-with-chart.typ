#set page(paper: "a4", margin: 25mm, numbering: "1")
#set text(11pt, font: "Libertinus Serif")
#set par(justify: true)
#set heading(bookmarked: false)
#let bars(..values) = box(width: 300pt, height: 150pt, {
  set text(8pt, font: "Liberation Sans")
  for step in range(5) {
    place(dx: 24pt, dy: 130pt - step * 30pt, line(length: 270pt, stroke: 0.4pt + gray))
    place(dy: 127pt - step * 30pt, box(width: 20pt, align(right, str(step * 20))))
  }
  for (index, value) in values.pos().enumerate() {
    let (x, height) = (40pt + index * 52pt, value * 1.5pt)
    place(dx: x, dy: 130pt - height, rect(width: 30pt, height: height, fill: rgb("#3b7a57")))
    place(dx: x, dy: 121pt - height, box(width: 30pt, align(center, str(value))))
    place(dx: x, dy: 136pt, box(width: 30pt, align(center, str(2026 + index))))
  }
})

= Household recycling in Carrow district

== Five years of progress

The district recycled two thirds of its household waste last year, about twice the share of five
years ago. The largest step came in 2028, when every street began to have its food scraps collected
each week.#footnote[Flats above shops joined the scheme a year later.] The chart shows the share for
each year.

#figure(bars(31, 34, 52, 63, 67), caption: [Share of household waste recycled, in per cent])

Growth has slowed since then, as we expected it would. Most of what remains in the grey bins is
either hard to recycle, like nappies and plastic film, or comes from homes that have no room for a
second container.

== Plans for next year

We will try shared bins in six streets of terraced houses, and collect film in a bag of its own on
two rounds. If both trials succeed, the share should pass seventy per cent without any rise in the
charge to households.
