set title "Bandwidth against the length of one sequence"
set xlabel "Tokens"
set ylabel "Keys and values read (GB/s)"
set logscale x 2
set xrange [1024:131072]
set yrange [0:*]
set rmargin 5
plot for [rung = 2:5] data using 1:rung with linespoints, \
     data using 1:6 with lines linestyle 9 title "cudaMemcpy"
