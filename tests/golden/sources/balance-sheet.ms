.nr PS 10
.nr VS 12
.nr LL 6.5i
.ds CH
.LP
.ce 3
\fB\s+3Ostler Valley Growers Cooperative\s0
Balance Sheets\fR
December 31, 2030 and 2029
.sp
.TS
tab(|);
lw(3.7i) cB cB cB
lw(3.7i) c rw(0.9i) rw(0.9i).
|Note|2030|2029
||_|_
\fBAssets\fR
Cash and cash equivalents||$  412,870|$  388,145
Accounts receivable, less an allowance for doubtful
\h'1m'accounts of $18,400 in 2030 and $21,900 in 2029|3|655,210|701,634
Packing materials and fruit in storage|4|238,056|190,472
||_|_
\h'2m'Total current assets||1,306,136|1,280,251
.sp 0.5
Land, cold stores and equipment, net|5|2,940,388|2,715,900
Investment in the regional rail depot||85,000|\(em
||_|_
\h'2m'Total assets||$4,331,524|$3,996,151
||=|=
.sp
\fBLiabilities and members' equity\fR
Accounts payable||$  301,455|$  276,018
Amounts owed to members for fruit delivered but not
\h'1m'yet sold|6|744,902|690,337
Loans from the county land bank, less the costs of
\h'1m'arranging them that have not yet been charged to
\h'1m'income|7|1,120,000|1,045,000
||_|_
\h'2m'Total liabilities||2,166,357|2,011,355
.sp 0.5
Members' capital||1,500,000|1,450,000
Retained earnings||702,667|559,796
Shares bought back from retired members|8|(37,500)|(25,000)
||_|_
\h'2m'Total members' equity||2,165,167|1,984,796
||_|_
\h'2m'Total liabilities and members' equity||$4,331,524|$3,996,151
||=|=
.TE
.LP
The accompanying notes are an integral part of these statements.
The board approved them at its meeting on March 12, 2031, and will lay them before the members in May.
