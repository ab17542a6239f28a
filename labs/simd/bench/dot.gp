set title "The dot product on one core, from L1 to DRAM"
set xlabel "Size of the two arrays together"
set ylabel "Speed (GFLOP/s)"
set logscale x 2
set xrange [3:300000]
set xtics ("4 KiB" 4, "32 KiB" 32, "256 KiB" 256, "2 MiB" 2048, "16 MiB" 16384, "128 MiB" 131072)
set yrange [0:*]
plot data using 1:3 with linespoints linetype 1 title "yours", \
     data using 1:2 with linespoints linetype 2 title "scalar loop", \
     data using 1:5 with linespoints linetype 3 title "OpenBLAS, if installed"
