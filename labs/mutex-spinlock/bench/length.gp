# Section lengths span a factor of 1,000, so each lock is drawn against the bare atomic.
set title "Throughput with one thread on each core"
set xlabel "Length of the critical section (steps)"
set ylabel "Throughput (bare atomic = 1)"
set logscale x 4
set yrange [0:1.1<*]
plot for [n = 2:7] data using 1:(column(n) / $8) with linespoints title columnhead(n), \
     data using 1:(1) with lines linestyle 9 title "ceiling: bare atomic"
