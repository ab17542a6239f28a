set title "The same arithmetic in a better order (error bars: the spread of the runs)"
set xlabel "Kernel"
set ylabel "Time for one call (ms)"
set xtics ("column sums" 1, "combine" 2, "transpose,\nuneven sides" 3, "transpose,\npowers of two" 4, "sweep" 5)
set xlabel offset 0, -1
set xrange [0.4:5.6]
set yrange [0:*]
set offsets 0, 0, graph 0.08, 0
set boxwidth 0.36
set style fill solid 0.5
plot data using ($1 - 0.2):2:($2 * $3 / 200) with boxerrorbars linetype 2 title "starting code", \
     data using ($1 + 0.2):4:($4 * $5 / 200) with boxerrorbars linetype 1 title "yours, with its speedup", \
     data using ($1 + 0.2):($4 * (1 + $5 / 200)):(sprintf("%.1fx", $6)) with labels offset 0, 0.7 notitle
