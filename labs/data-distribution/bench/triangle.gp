stats data using 5 nooutput
set title "Rows of a triangle, dealt in blocks: from cyclic (left) to block (right)"
set xlabel "Block width b (rows)"
set ylabel "Speedup (times one rank)"
set y2label "Boundary (MB)"
set logscale x 2
set yrange [0:*]
set offsets 0, 0, graph 0.1, 0
set y2tics
set border 11

# One rank has no boundary, and 0 has no logarithm.
if (STATS_max > 0) { set logscale y2 10 } else { set y2range [0:1] }

plot data using 1:3 with linespoints title "measured speedup", \
     data using 1:4 with lines linestyle 9 title "ceiling: p / imbalance", \
     data using 1:5 axes x1y2 with linespoints linetype 2 title "boundary, counted (right axis)"
