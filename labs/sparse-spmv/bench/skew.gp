set title "What splitting by non-zeros gains over splitting by rows"
set xlabel "Skew (length of the first row / length of the last)"
set ylabel "Gain (time by rows / time by non-zeros)"
set logscale x
set xrange [0.8:400]
set xtics (1, 3, 10, 30, 100, 300)
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
plot data using 1:7 with linespoints linetype 1 title "measured median", \
     data using 1:8 with lines linestyle 9 title "predicted from the busiest thread's non-zeros"
