set title "The cost of starting a worker and seeing it end"
set xlabel "Memory that the parent uses (MiB)"
set ylabel "Time (microseconds)"
set logscale x 4
set logscale y 10
set format y "%.0f"
plot data using 1:4 with linespoints title "child that writes to every page", \
     data using 1:3 with linespoints title "child that does nothing", \
     data using 1:2 with linespoints title "thread"
