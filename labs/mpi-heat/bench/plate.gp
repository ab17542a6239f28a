set title "The settled plate, from your strips"
set xlabel "Column (cells)"
set ylabel "Row (cells)"
set cblabel "Temperature (degrees Celsius)"
unset key
unset grid
set size ratio -1
set autoscale fix
set yrange [*:*] reverse
set cbrange [0:100]
set palette defined (0 "#000000", 2 "#0072b2", 4 "#cc79a7", 6 "#d55e00", 8 "#e69f00", 10 "#ffffcc")
plot data using 1:2:3 with image
