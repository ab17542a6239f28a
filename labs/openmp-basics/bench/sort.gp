stats data using 1 nooutput
set title "Speedup of the merge sort"
set xlabel "Threads"
set ylabel "Speedup (times one thread)"
set xrange [0.5:STATS_max + 0.5]
set xtics ceil(STATS_max / 8.0)
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
plot data using 1:4:6:7 with yerrorlines title "measured: median and quartiles", \
     data using 1:5 with lines linestyle 9 title "ceiling with serial merges"
