set title "Bandwidth against the size of the batch"
set xlabel "Sequences of 4,096 tokens"
set ylabel "Keys and values read (GB/s)"
set logscale x 2
set yrange [0:*]
plot for [rung = 2:5] data using 1:rung with linespoints, \
     data using 1:6 with lines linestyle 9 title "cudaMemcpy"
