stats data using 4 name "limit" nooutput
set title "How long MPI_Send takes when the receiver is late"
set xlabel "Message size (bytes)"
set ylabel "Time in MPI_Send (microseconds)"
set logscale x 4
set logscale y 10
set format x "%.0f"
set format y "%g"
set xrange [4:2**22]
if (limit_max > 4) {
    set arrow from limit_max, graph 0 to limit_max, graph 1 nohead linetype 2
    set label sprintf("eager limit: %d bytes", int(limit_max)) at limit_max, graph 0.1 offset 1, 0
}
plot data using 1:2 with linespoints title "MPI_Send", \
     data using 1:3 with lines linestyle 9 title "a send that waits for the receiver"
