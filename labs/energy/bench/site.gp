set title "Model of an invented site: the same day's work"
set xlabel "Spares: idle servers left on"
set ylabel "Energy (kWh)"
set y2label "PUE"
set border 11
set y2tics
set yrange [0:*]
set y2range [1:*]
plot data using 1:3 with linespoints, data using 1:2 with linespoints, \
     data using 1:4 axes x1y2 with linespoints title "PUE (right axis)"
