set title "Meals per second against the number of philosophers"
set xlabel "Philosophers"
set ylabel "Throughput (meals/s)"
set xrange [0:*]
set yrange [0:*]
plot data using 1:2 with linespoints title "lock order (task 1)", \
     data using 1:3 with linespoints title "all but one in the room (task 2)", \
     data using 1:4 with linespoints title "backing off (task 4)", \
     data using 1:5 with linespoints title "one lock for everything", \
     data using 1:6 with lines linestyle 9 title "ceiling: every pair of forks in use"
