set title "Static and dynamic assignment of uneven tasks"
set xlabel "Skew k (task i costs i to the power of k)"
set ylabel "Efficiency (speedup / workers)"
set xtics 1
set xrange [-0.2:4.2]
set yrange [0:1.15]
plot data using 1:4 with linespoints title "pool", \
     data using 1:2 with linespoints title "static blocks", \
     data using 1:5 with linespoints title "work stealing (task 6)", \
     data using 1:3 with lines linestyle 9 title "static blocks, in theory"
