set title "A histogram against its number of bins (bars: distance between quartiles)"
set xlabel "Bins"
set ylabel "Time for one value (ns)"
set logscale x 2
set xrange [3:340]
set yrange [0:*]
plot data using 1:4:($4 * $5 / 200) with yerrorlines linetype 2 title "interleaved counters", \
     data using 1:6:($6 * $7 / 200) with yerrorlines linetype 3 title "your histogram", \
     data using 1:2 with lines linestyle 9 title "serial loop"
