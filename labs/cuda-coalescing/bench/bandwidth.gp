set title "Bandwidth of each kernel against the size of its matrix"
set xlabel "Side of the matrix (floats)"
set ylabel "Read and written (GB/s)"
set xtics 1024
set xrange [1024:8192]
set yrange [0:*]
plot data using 1:2 with linespoints title "naive transpose", \
     data using 1:3 with linespoints title "tiled transpose", \
     data using 1:4 with linespoints title "padded transpose", \
     data using 1:5 with linespoints title "a * in + b", \
     data using 1:6 with lines linestyle 9 title "ceiling: cudaMemcpy"
