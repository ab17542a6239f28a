set title "Speed of each kernel against the size of its matrices"
set xlabel "m = n = k"
set ylabel "TFLOP/s"
set xtics 512
set xrange [512:4096]
set yrange [0:*]
plot for [rung = 2:6] data using 1:rung with linespoints, \
     data using 1:7 with lines linestyle 9 title "cuBLAS"
