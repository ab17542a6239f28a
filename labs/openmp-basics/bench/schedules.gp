set title "Time to draw the lower half of the Mandelbrot set"
set xlabel "Schedule"
set ylabel "Time (ms)"
set xtics ("static" 1, "static, 1" 2, "dynamic, 1" 3, "dynamic, 100" 4, "guided" 5, "your draw" 6)
set xrange [0.4:6.6]
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
set boxwidth 0.6
set style fill solid 0.35
plot data using 1:2 with boxes linetype 1 title "measured median", \
     data using 1:2:7:8 with yerrorbars linetype 1 title "quartiles", \
     data using ($1 + 0.15):5 with points linetype 2 title "predicted from the busiest thread", \
     data using 1:6 with lines linestyle 9 title "equal shares"
