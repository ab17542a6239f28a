set title "Adding arrays: what vectors gain, from L1 to DRAM"
set xlabel "Size of the three arrays together"
set ylabel "Speedup over the scalar loop (times)"
set logscale x 2
set xrange [3:300000]
set xtics ("4 KiB" 4, "32 KiB" 32, "256 KiB" 256, "2 MiB" 2048, "16 MiB" 16384, "128 MiB" 131072)
set yrange [0:*]
set offsets 0, 0, graph 0.08, 0
plot data using 1:5 with linespoints linetype 1 title "your vector_add", \
     data using 1:($5 * $7) with linespoints linetype 2 title "your broadcast_add", \
     data using 1:6 with lines linestyle 9 title "number of lanes", \
     data using 1:(1) with lines linestyle 9 dashtype 3 title "no gain"
