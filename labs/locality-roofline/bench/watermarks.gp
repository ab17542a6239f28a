set title "What limits E = D + (A + B) * C? (error bars: the spread of the runs)"
set xlabel "Experiment" offset 0, -1
set ylabel "Time for one element (ns)"
set xtics ("three loops" 1, "three loops,\nno arithmetic" 2, "three loops,\nonly element 0" 3, "your combine" 4)
set xrange [0.4:4.6]
set yrange [0:*]
set boxwidth 0.6
set style fill solid 0.5
stats data using 2 every ::0::0 nooutput
plot data using 1:2:($2 * $3 / 200) with boxerrorbars linetype 1 title "measured", \
     STATS_max / 2 with lines linestyle 9 title "model of fusing: half the bytes, half the time"
