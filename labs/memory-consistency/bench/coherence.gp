set title "Coherence traffic of a line with one writer (counted in your model)"
set xlabel "Cores"
set ylabel "Messages for a write and the reads after it"
set logscale x 2
set logscale y
plot data using 1:2 with linespoints linetype 1 title "snooping, one reader", \
     data using 1:3 with linespoints linetype 2 title "directory, one reader", \
     data using 1:4 with linespoints linetype 1 dashtype 2 title "snooping, all read", \
     data using 1:5 with linespoints linetype 2 dashtype 2 title "directory, all read"
