set title "The Mandelbrot set: the work in each pixel"
set xlabel "Real part"
set ylabel "Imaginary part"
set cblabel "Work (steps)"
set key noautotitle
unset key
unset grid
set size ratio -1
set autoscale fix
set logscale cb
set palette defined (0 "#ffffff", 2 "#56b4e9", 3 "#0072b2", 4 "#e69f00", 5 "#d55e00", 6 "#000000")
plot data skip 1 nonuniform matrix with image
