set title "Your parallel scan against a serial loop"
set xlabel "Length (counts)"
set ylabel "Speedup (serial time / your time)"
set logscale x
set format x "%.0s%c"
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
plot data using 1:5 with linespoints linetype 1 title "measured median", \
     data using 1:6 with lines linestyle 9 title "two passes: half the number of threads"
