set title "Time of one broadcast against its size"
set xlabel "Message size (bytes)"
set ylabel "Time (microseconds)"
set logscale x 4
set logscale y 10
set xtics ("8" 8, "128" 128, "2 Ki" 2048, "32 Ki" 32768, "512 Ki" 524288, "8 Mi" 8388608)
set xrange [8:8388608]
plot data using 1:2 with linespoints title "your broadcast", \
     data using 1:3 with linespoints title "MPI_Bcast", \
     data using 1:4 with lines linestyle 9 title "tree: ceil(log2 p) rounds", \
     data using 1:5 with lines linestyle 9 dashtype 3 title "linear: p - 1 rounds"
