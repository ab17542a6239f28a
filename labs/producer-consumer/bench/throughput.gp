set title "Throughput of a bounded queue against its capacity"
set xlabel "Capacity (items)"
set ylabel "Throughput (million items/s)"
set logscale x 4
set logscale y 10
plot data using 1:2 with linespoints title "1 producer, 1 consumer", \
     data using 1:3 with linespoints title "4 producers, 4 consumers", \
     data using 1:4 with lines linestyle 9 title "ceiling: one thread, never asleep"
