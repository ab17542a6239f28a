set title "Time of each search against the size of the graph"
set xlabel "Edges"
set ylabel "Milliseconds"
set logscale x 2
set logscale y
plot data using 1:2 with lines linestyle 9, \
     for [rung = 3:6] data using 1:rung with linespoints linetype rung - 2
