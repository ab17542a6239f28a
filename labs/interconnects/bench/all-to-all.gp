set title "The busiest link in an all-to-all, against the bisection bound n / (4B)"
set xlabel "Nodes n"
set ylabel "Load (times what one node sends)"
set logscale xy 2
set xtics 4
set xrange [3:1400]
set yrange [0.35:11]

plot for [i = 1:3] data using 1:(column(2 * i)) with points linetype i pointsize 1.1 \
         title columnhead(2 * i), \
     for [i = 1:3] data using 1:(column(2 * i + 1)) with lines linetype i dashtype 2 \
         title columnhead(2 * i + 1)
