# The look of every plot. A lab's NAME.gp runs after this, with `data` set to its CSV file.
set terminal svg size 820,500 dynamic font "sans-serif,14" background "white" noenhanced
set datafile separator ","
set key autotitle columnhead below Left reverse height 1
set grid linetype 1 linecolor "#e2e2e2"
set border 3 linecolor "#555555"
set tics nomirror textcolor "black"

# Colours that stay apart for colour-blind readers, each with a point shape for print.
set linetype 1 linecolor "#0072b2" linewidth 2 pointtype 7 pointsize 0.7
set linetype 2 linecolor "#d55e00" linewidth 2 pointtype 5 pointsize 0.7
set linetype 3 linecolor "#009e73" linewidth 2 pointtype 9 pointsize 0.8
set linetype 4 linecolor "#cc79a7" linewidth 2 pointtype 13 pointsize 0.8
set linetype 5 linecolor "#e69f00" linewidth 2 pointtype 11 pointsize 0.8
set linetype 6 linecolor "#56b4e9" linewidth 2 pointtype 6 pointsize 0.7
set linetype 7 linecolor "#000000" linewidth 2 pointtype 4 pointsize 0.7

# For a ceiling or a model: `with lines linestyle 9`.
set style line 9 linecolor "#555555" linewidth 2 dashtype 2
