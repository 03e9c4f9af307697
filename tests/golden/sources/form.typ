#set page(paper: "a4", margin: 20mm)
#set text(10pt, font: "Liberation Sans")
#let part(title) = block(fill: luma(222), width: 100%, inset: 5pt, above: 16pt, text(12pt, strong(title)))
#let field(label, value) = (label, box(stroke: 0.5pt, width: 100%, inset: 5pt, value))
#let tick(on) = box(stroke: 0.7pt, width: 8pt, height: 8pt, baseline: 0.5pt, if on {
  place(line(start: (0pt, 0pt), end: (8pt, 8pt), stroke: 0.7pt))
  place(line(start: (0pt, 8pt), end: (8pt, 0pt), stroke: 0.7pt))
})

#text(18pt)[*Application for a market stall*]

Fill in every part and return this form at least three weeks before your first market day. We cannot
hold a pitch for you until the fee has been paid.

#part[Part 1: Your business]
#grid(
  columns: (42mm, 1fr), row-gutter: 5pt, align: horizon,
  ..field[Trading name:][Hob and Ladle Preserves],
  ..field[Goods for sale:][Jams, pickles and fruit vinegars],
  ..field[Years in trade:][7],
  ..field[First market day:][12 April 2031],
)

#part[Part 2: Addresses]
#grid(
  columns: (1fr, 1fr), column-gutter: 8mm, inset: 7pt, stroke: 0.5pt,
  [*Business address* \ Unit 3, Maltings Yard \ Nether Sallow \ ZX4 7QD],
  [*Address for invoices* \ 28 Teasel Close \ Ashby Fold \ ZX9 2LM],
)

#part[Part 3: Your pitch]
Do you need electricity? #h(6mm) #tick(true) Yes #h(6mm) #tick(false) No

Will you cook at the stall? #h(6mm) #tick(false) Yes #h(6mm) #tick(true) No

Do you have insurance? #h(6mm) #tick(true) Yes #h(6mm) #tick(false) No

#part[Part 4: Declaration]
I have read the rules of the market, and the answers that I have given are true. I will tell the
market office within seven days if any of them changes.

#v(4mm)
#let blank(value) = box(width: 45mm, stroke: (bottom: 0.5pt), outset: (bottom: 3pt), value)
Name: #blank[Odile Marrable] #h(14mm) Date: #blank[3 March 2031]
