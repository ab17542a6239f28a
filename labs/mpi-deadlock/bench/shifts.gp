set title "The time of a ring shift against the size of the block"
set xlabel "Block size (bytes)"
set ylabel "Time (microseconds)"
set logscale x 4
set logscale y 10
set format x "%.0f"
set format y "%g"
set xrange [4:2**22]
plot data using 1:5 with linespoints title "odd and even", \
     data using 1:3 with linespoints title "MPI_Sendrecv", \
     data using 1:4 with linespoints title "non-blocking, in place", \
     data using 1:2 with lines linestyle 9 title "1 round: half a ping-pong", \
     data using 1:(2 * $2) with lines linestyle 9 dashtype 3 title "2 rounds"
