set title "Efficiency of the pipeline against the number of micro-batches"
set xlabel "Micro-batches"
set ylabel "Efficiency of the stages (%)"
set logscale x 4
set xrange [0.8:82000]
set yrange [0:110]
plot data using 1:3 with linespoints linetype 1 title "your pipeline, measured", \
     data using 1:4 with lines linestyle 9 title "model, with free messages"
