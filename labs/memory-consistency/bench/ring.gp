set title "One producer and one consumer, against the ring's capacity"
set xlabel "Capacity (items)"
set ylabel "Time for one item (ns)"
set logscale x 4
unset mxtics
set logscale y
plot data using 1:2 with linespoints title "your ring", \
     data using 1:3 with linespoints title "a seq_cst fence after every call", \
     data using 1:4 with linespoints title "a mutex around every call"
