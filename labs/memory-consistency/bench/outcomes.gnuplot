# Bars for the four outcomes of a litmus test, each over the first model that allows it.
set xlabel "Outcome, and the strictest model that allows it with no fence" offset 0, -1
set ylabel "Rounds in which the processor gave it"
set logscale y
set format y "%.0f"
set xrange [-0.6:3.6]
set yrange [0.5:3e6]
set grid noxtics
set boxwidth 0.27
set style fill solid 0.85 noborder
model(sc, tso, pso) = sc > 0 ? "SC" : tso > 0 ? "TSO" : pso > 0 ? "PSO" : "none"
name(r0, r1, sc, tso, pso) = sprintf("r0=%d r1=%d\n%s", r0, r1, model(sc, tso, pso))
place(row, k) = row + 0.29 * (k - 7)
height(count) = count > 0 ? count : 0.5
plot for [k = 6:8] data using (place($0, k)):(height(column(k))) with boxes linetype k - 5 title columnhead(k), \
     for [k = 6:8] data using (place($0, k)):(height(column(k))):(sprintf("%d", column(k))) \
         with labels offset 0, 0.5 font ",10" notitle, \
     data using 0:(0.5):xtic(name($1, $2, $3, $4, $5)) with dots linetype 7 notitle
