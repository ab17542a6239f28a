set title "Time for 1 GiB against the number of chunks"
set xlabel "Chunks"
set ylabel "Time (ms)"
set logscale x 2
set xrange [2:2048]
set xtics 2, 4
set yrange [0:*]
plot data using 1:2 with linespoints title "serial", \
     data using 1:3 with linespoints title "in turns", \
     data using 1:4 with linespoints title "in stages", \
     data using 1:5 with linespoints title "predicted", \
     data using 1:7 with lines linestyle 9 title "both directions at once", \
     data using 1:6 with lines linestyle 9 dashtype 3 title "upload alone"
