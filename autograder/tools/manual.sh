#!/bin/sh
# manual.sh LABKIT
# Prints the manual page. What it says of each command is that command's own --help.
set -eu
labkit=$1

cat <<END
.TH LABKIT 1 "" "$("$labkit" --version)"
.ad l
.nh
.SH NAME
labkit \\- grade the labs of a course in parallel computing, and make its handouts
END
cat <<'END'
.SH SYNOPSIS
.B labkit
.I COMMAND
.RI [ OPTION ]...
.br
.B labkit \-\-help
|
.B \-\-version
.SH DESCRIPTION
labkit is the staff's program. It runs each hand-in through the lab's own Makefile, in a sandbox, and
turns the results, the course's policy and the staff's decisions into grades. Students need only
.BR make (1)
and their week's folder.
.SH COMMANDS
END
"$labkit" --help | sed -n 's/^  \([a-z]\)/\1/p' | while read -r command summary; do
    printf '.SS %s: %s\n' "$command" "$summary"
    "$labkit" "$command" --help | awk -f "$(dirname "$0")/manual.awk"
done
cat <<'END'
.SH FILES
These are in the kit: \fIPREFIX\fP/share/labkit once installed, or else the checkout.
.TP
.I handouts/course.ini
The course's name, weeks, due dates and weights. handouts/README.md describes it.
.TP
.I solutions/
References, hidden tests and marking guides. Students must not see it.
.TP
.I README.md
The first page of the manual, which lists the others.
.SH EXAMPLES
.nf
labkit handouts \-\-week 2 \-\-out handouts
labkit grade download.zip \-\-week 2 \-\-roster gradebook.csv \-\-out grades
labkit show s001 \-\-out grades
labkit check threads example.c
.fi
END
