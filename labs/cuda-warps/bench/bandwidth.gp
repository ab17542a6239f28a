set title "Bandwidth against the length of the array, beside CUB"
set xlabel "Elements"
set ylabel "Read and written (GB/s)"
set xtics 2 format "2^%.0f"
set yrange [0:*]
set key maxrows 2
plot data using 1:2 with linespoints linetype 1 title "sum", \
     data using 1:3 with lines linetype 1 dashtype 2 title "CUB sum", \
     data using 1:4 with linespoints linetype 2 title "compact", \
     data using 1:5 with lines linetype 2 dashtype 2 title "CUB select", \
     data using 1:6 with linespoints linetype 3 title "scan", \
     data using 1:7 with lines linetype 3 dashtype 2 title "CUB scan"
