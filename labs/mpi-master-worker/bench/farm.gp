set title "Efficiency of the farm against the length of a chunk"
set xlabel "Pixels in a chunk"
set ylabel "Efficiency of the workers (%)"
set logscale x 4
set xrange [0.8:82000]
set yrange [0:110]
plot data using 1:3 with linespoints linetype 1 title "your farm, measured", \
     data using 1:4 with lines linestyle 9 title "model of 16 workers"
