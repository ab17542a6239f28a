set title "A writer's wait against the number of readers"
set xlabel "Readers"
set ylabel "Mean wait (ms)"
set logscale y 10
set xrange [1:16]
set xtics (1, 2, 3, 4, 6, 8, 12, 16)
plot data using 1:2 with linespoints title "simple lock", \
     data using 1:3 with linespoints title "fair lock", \
     data using 1:4 with linespoints title "priority lock", \
     data using 1:5 with lines linestyle 9 dashtype 3 title "the longest read", \
     data using 1:6 with lines linestyle 9 title "ceiling: the readers stop"
