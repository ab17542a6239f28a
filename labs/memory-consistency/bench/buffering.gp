set title "Store buffering on this processor:  x=1 r0=y | y=1 r1=x"
load "outcomes.gnuplot"
