set title "Counting on every core, against one"
set xlabel "Length of the array (values)"
set ylabel "Speedup (times the serial count)"
set logscale x
set yrange [0:*]
set offsets 0, 0, graph 0.1, 0
plot data using 1:3 with linespoints title "measured", \
     data using 1:2 with lines linestyle 9 title "one for each thread"
