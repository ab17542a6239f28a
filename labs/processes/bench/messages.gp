set title "The cost of a message to a child, and its reply"
set xlabel "Size of the message (bytes)"
set ylabel "Time (microseconds)"
set logscale x 8
set logscale y 10
set format x "%.0b %B"
set xrange [8:2097152]
plot data using 1:2 with linespoints title "pipe", \
     data using 1:3 with linespoints title "shared memory and semaphores"
