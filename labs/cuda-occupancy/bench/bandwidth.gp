set title "Bandwidth of a copy against occupancy"
set xlabel "Occupancy (%)"
set ylabel "Bandwidth, read and written (GB/s)"
set xrange [0:100]
set xtics 25
set yrange [0:*]
plot data using 1:2 with linespoints title "1 load per thread at a time", \
     data using 1:3 with linespoints title "4 loads", \
     data using 1:4 with linespoints title "16 loads", \
     data using 1:5 with lines linestyle 9 title "ceiling: cudaMemcpy"
