set title "Speedup of a step against the size of the plate"
set xlabel "Side of the square plate (cells)"
set ylabel "Speedup (times the serial solver)"
set logscale x 2
set xrange [13:1260]
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
plot data using 1:4 with linespoints linetype 1 title "strips", \
     data using 1:5 with linespoints linetype 2 title "strips, overlapped", \
     data using 1:6 with linespoints linetype 3 title "blocks", \
     data using 1:7 with lines linestyle 9 title "model of strips", \
     data using 1:8 with lines linestyle 9 dashtype 3 title "number of ranks"
