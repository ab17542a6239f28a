set title "Throughput as threads outnumber cores"
set xlabel "Threads"
set ylabel "Throughput (million sections/s)"
set logscale x 2
set yrange [0:*]
plot for [column = 2:7] data using 1:column with linespoints, \
     data using 1:8 with lines linestyle 9 title "ceiling: bare atomic"
