set title "Time of one all-reduce against the size of the vector"
set xlabel "Size of the vector"
set ylabel "Time (microseconds)"
set logscale x 2
set logscale y 10
set xrange [6:45e6]
set xtics ("8 B" 8, "128 B" 128, "2 KiB" 2048, "32 KiB" 32768, "512 KiB" 524288, "8 MiB" 8388608, \
           "32 MiB" 33554432)
plot data using 1:2 with linespoints linetype 7 title "MPI_Allreduce", \
     data using 1:3 with linespoints linetype 1 title "ring", \
     data using 1:4 with linespoints linetype 2 title "halving and doubling", \
     data using 1:5 with linespoints linetype 3 title "server", \
     data using 1:6 with linespoints linetype 4 title "two trees", \
     data using 1:7 with lines linestyle 9 title "model of the ring", \
     data using 1:8 with lines linestyle 9 dashtype 3 title "model of halving"
