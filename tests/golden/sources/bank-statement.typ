#set page(paper: "a4", margin: (x: 22mm, y: 26mm), footer: context text(7.5pt)[
  Marlpit Savings Bank is a mutual society, owned by its members. #h(1fr)
  Page #counter(page).display("1 of 1", both: true)
])
#set text(10pt, font: "Liberation Sans")
#set smartquote(enabled: false)

#text(20pt, weight: "bold", fill: rgb("#14504a"))[Current account statement]

Marlpit Savings Bank, account 4407 2915, for 1 to 31 March 2031

#v(6mm)
#text(12pt, weight: "bold")[Summary]

#table(
  columns: (50mm, 28mm), align: (left, right), stroke: none, inset: (x: 0pt, y: 4pt),
  [Opening balance], [£1,462.18],
  [Paid in], [£2,706.86],
  [Paid out], [£2,736.64],
  [Closing balance], [£1,432.40],
)

#v(6mm)
#text(12pt, weight: "bold")[Transactions]

#set table.cell(breakable: false)
#table(
  columns: (20mm, 1fr, 28mm, 26mm, 26mm), align: (left, left, right, right, right),
  stroke: none, inset: (x: 0pt, y: 7pt),
  table.header([*Date*], [*Description*], [*Debit*], [*Credit*], [*Balance*]),
  [01 Mar], [Opening balance], [], [], [1,462.18],
  [02 Mar], [Card payment, Quillon Street Bakery], [8.40], [], [1,453.78],
  [03 Mar], [Direct debit to Fenmoor Water, customer number 5530 1187, monthly plan], [38.25], [], [1,415.53],
  [04 Mar], [Transfer from savings], [], [300.00], [1,715.53],
  [05 Mar], [Standing order to Larkrise Lettings, rent for flat 4 at Cobbler's Yard], [825.00], [], [890.53],
  [06 Mar], [Cash machine, Market Cross], [60.00], [], [830.53],
  [08 Mar], [Card payment, Peddle & Spoke Cycles], [124.99], [], [],
  [], [Card payment, Oxlip Grocers], [47.16], [], [658.38],
  [10 Mar], [Refund from Peddle & Spoke Cycles for a lamp returned on 9 March], [], [22.50], [680.88],
  [11 Mar], [Cheque 000214], [150.00], [], [530.88],
  [13 Mar], [Direct debit to Brightfen Energy], [91.30], [], [439.58],
  [14 Mar], [Card payment, Hotel Miravela, 142.00 EUR at a rate of 1.1620, including a fee of 2.75 per cent], [125.56], [], [314.02],
  [17 Mar], [Card payment, Oxlip Grocers], [52.08], [], [261.94],
  [19 Mar], [Payment from Wrenfield Choral Society, travel expenses for February], [], [64.80], [326.74],
  [21 Mar], [Card payment, Northgate Pharmacy], [11.65], [], [315.09],
  [24 Mar], [Direct debit to Hollin Mutual, home and contents insurance], [27.90], [], [287.19],
  [25 Mar], [Salary, Tarnwick Pumps], [], [2,318.44], [2,605.63],
  [26 Mar], [Transfer to savings], [1,000.00], [], [1,605.63],
  [28 Mar], [Card payment, Eastfen Railways, season ticket for April], [168.20], [], [],
  [], [Card payment, Quillon Street Bakery], [6.15], [], [1,431.28],
  [31 Mar], [Interest], [], [1.12], [1,432.40],
  [31 Mar], [Closing balance], [], [], [1,432.40],
)

#v(4mm)
Please check these entries, and tell us within sixty days if you find one that you do not recognise.
We will never ask for your card number by telephone.
