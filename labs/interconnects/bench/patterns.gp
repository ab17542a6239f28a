set title "The busiest link, when each of 256 nodes sends one message"
set xlabel "Where node i sends"
set ylabel "Load (messages, one direction)"
set xtics ("i + 1" 0, "i + 16" 1, "255 - i" 2, "random" 3, "worst for\nmesh" 4, \
           "worst for\nhypercube" 5) scale 0
set xlabel offset 0, -1
set xrange [-0.6:5.6]
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
set grid noxtics
set style data histograms
set style histogram clustered gap 2
set style fill solid noborder

plot for [column = 2:6] data using column, \
     1 with lines linestyle 9 title "no link shared"
