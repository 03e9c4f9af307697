.fam C
.nr PS 12
.nr VS 12
.nr LL 6.5i
.nr LT 6.5i
.nr PD 12p
.nr PI 0.5i
.nr HY 0
.ds FAM C
.ds CH - % -
.de P
.PP
.na
..
.LP
.ce
REPORT ON THE SNOW SURVEY OF MARCH 1974
.sp
.LP
I.  PURPOSE
.P
The district measures the snow on five courses at the end of each winter in order to forecast
the summer flow of the Carrow River.  This report gives the readings and the forecast that follows
from them.
.sp
.LP
II.  MEASUREMENTS
.P
Ten cores were taken on each course and weighed on the spot.  The party reached every course
but Raven Shelf, where the trail had been carried away by a slide.  Depth and water content are
given in inches.
.LP
.nf
                   Elevation    Snow     Water    Percent
Course               (feet)     depth   content  of normal
----------------   ---------    -----   -------  ---------
Alder Flat            5,200      41.5     14.2       96
Bell Meadow           6,450      68.0     25.7      108
Cutter Pass           7,900     102.5     41.3      117
Raven Shelf           8,300       --       --        --
Upper Tamarack        8,750     121.0     50.6      121
.fi
.P
The snow on the high courses is the heaviest since 1969.  Below 6,000 feet a warm rain in February
removed much of the pack, and the ground there is already bare on the southern slopes.
.sp
.LP
III.  FORECAST
.P
If the spring is of ordinary warmth, the river should carry about 112 percent of its normal volume
between April and July.  It is recommended that:
.IP 1. 0.4i
.na
The reservoir be drawn down four feet before the first of May, to leave room for the peak.
.IP 2.
.na
The trail to Raven Shelf be rebuilt this summer.
