set title "Message passing on this processor:  x=1 y=1 | r0=y r1=x"
load "outcomes.gnuplot"
