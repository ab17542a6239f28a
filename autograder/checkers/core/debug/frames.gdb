# gdb's settings for `make debug`. LABKIT_GDB is this folder.
# It needs no Python, which some builds of gdb lack.

set pagination off
set confirm off
set print thread-events off
set print inferior-events off

# Prints the selected thread's row. frames.awk says what $_shell_exitcode then holds.
define labkit-row
    eval "pipe thread apply %d.%d backtrace -frame-arguments presence 100 | awk -f \"$LABKIT_GDB/frames.awk\"", $_inferior, $_thread
end

# Keeps the best frame so far: the student's before the test's, and the stopped thread's before another's.
define labkit-consider
    labkit-row
    set $labkit_rank = $_shell_exitcode / 100 * 2 + ($_gthread != $labkit_stopped)
    if $labkit_rank < $labkit_best
        set $labkit_best = $labkit_rank
        set $labkit_inferior = $_inferior
        set $labkit_thread = $_thread
        set $labkit_level = $_shell_exitcode % 100
    end
end

define mine
    set $labkit_stopped = $_gthread
    set $labkit_best = 4
    echo \nWhere the threads are:\n
    thread apply all -ascending -q labkit-consider
    echo \n
    if $labkit_best < 4
        eval "pipe thread %d.%d | cat >/dev/null", $labkit_inferior, $labkit_thread
        eval "frame %d", $labkit_level
    end
    set $labkit_found = $labkit_best < 2
    if !$labkit_found
        echo \nNo thread is in your code now.\n
        if $_isvoid($labkit_attached)
            echo To step through a function of yours: break NAME, then run.\n
        end
    end
end
document mine
Lists the line that each thread has reached, and selects the frame of your own code.
end

# Breakpoints and steps stop with SIGTRAP, which is 5, and are left where they are.
define labkit-after-stop
    set $labkit_found = 0
    if $_thread != 0
        if $_siginfo.si_signo != 5
            if *(char **)&harness_running
                eval "thread name %s", *(char **)&harness_running
            end
            mine
        end
    end
end

define hookpost-run
    labkit-after-stop
end

define hookpost-continue
    labkit-after-stop
end

# labkit-run-to FILE:LINE: for a fault that is found only after the student's code has returned.
define labkit-run-to
    if !$labkit_found
        echo \nRunning it again, up to the first time that it reaches $arg0, which the failure names.\n
        tbreak $arg0
        run
    end
end

# labkit-attach PROCESS RANK: each rank of an MPI test is an inferior of its own.
define labkit-attach
    if $_thread != 0
        pipe add-inferior | cat >/dev/null
        eval "pipe inferior %d | cat >/dev/null", ++$labkit_attached
    else
        set $labkit_attached = 1
    end
    pipe attach $arg0 | cat >/dev/null
    thread name rank $arg1
end

define labkit-show-attached
    pipe inferior 1 | cat >/dev/null
    mine
    labkit-advise
end

define labkit-advise
    echo \nTry: print NAME, info locals, backtrace, thread N, quit. `mine` returns to your code.\n
end
