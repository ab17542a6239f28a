set title "When a parallel sum pays"
set xlabel "Terms"
set ylabel "Speedup (time of one loop / time taken)"
set logscale x 10
set format x "%.0s%c"
set yrange [0:*]
set offsets 0, 0, 0.2, 0
plot data using 1:($2/$3) with linespoints title "pipes", \
     data using 1:($2/$4) with linespoints title "shared memory", \
     data using 1:($2/$5) with linespoints title "threads", \
     data using 1:6 with lines linestyle 9 title "ceiling: the workers", \
     data using 1:(1) with lines linestyle 9 dashtype 3 title "one loop"
