set title "Useful bandwidth of a strided read"
set xlabel "Stride (floats)"
set ylabel "Useful bytes read (GB/s)"
set logscale x 2
set logscale y 2
plot data using 1:2 with linespoints title "measured", \
     data using 1:3 with lines linestyle 9 title "predicted from sectors"
