stats data using 1 nooutput
threads = STATS_max + 1
set title "Each thread's work under each schedule"
set xlabel "Schedule (a bar for each thread, from thread 0 on the left)"
set ylabel "Share of the steps (%)"
set xrange [1.4:7.6]
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
set xtics ("static" 2, "static, 1" 3, "dynamic, 1" 4, "dynamic, 100" 5, "guided" 6, "your draw" 7)
set boxwidth 0.7 / threads
set style fill solid 0.8 noborder
plot for [way = 2:7] data using (way - 0.4 + 0.8 * ($1 + 0.5) / threads):way \
         with boxes linetype way - 1 notitle, \
     100.0 / threads with lines linestyle 9 title "equal shares"
