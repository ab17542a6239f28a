# Turns Nsight Compute's CSV into a table, and into the file $TABLE. Its first row holds the
# metrics' names, the second their units, and each later one a launch.

function metric(name, value) {
    value = $column[name]
    gsub(/[",]/, "", value)
    return value + 0
}

function count(name, op) {
    return metric("l1tex__" name "_op_" op ".sum")
}

function both(name) {
    return count(name, "ld") + count(name, "st")
}

function per_request(op, requests) {
    requests = count(REQUESTS, op)
    return requests ? sprintf("%.1f", count(SECTORS, op) / requests) : "-"
}

BEGIN {
    REQUESTS = "t_requests_pipe_lsu_mem_global"
    SECTORS = "t_sectors_pipe_lsu_mem_global"
    WAVEFRONTS = "data_pipe_lsu_wavefronts_mem_shared"
    CONFLICTS = "data_bank_conflicts_pipe_lsu_mem_shared"
    CSV = ENVIRON["TABLE"]
    ROW = "%-26s %12s %7s %7s %10s %10s %10s\n"
    print "kernel,load_requests,load_sectors,store_requests,store_sectors,shared_wavefronts," \
          "bank_conflicts" > CSV
    print "Loads and stores are in sectors per request. Occupancy is what was achieved.\n"
    printf ROW, "kernel", "microseconds", "loads", "stores", "conflicts", "registers", "occupancy"
}

NR == 1 {
    for (i = 1; i <= NF; i++) {
        name = $i
        gsub(/"/, "", name)
        column[name] = i
    }
}

NR > 2 {
    kernel = $column["Kernel Name"]
    printf "%s,%.0f,%.0f,%.0f,%.0f,%.0f,%.0f\n", kernel, count(REQUESTS, "ld"), count(SECTORS, "ld"),
        count(REQUESTS, "st"), count(SECTORS, "st"), both(WAVEFRONTS), both(CONFLICTS) > CSV
    printf ROW, kernel, sprintf("%.1f", metric("gpu__time_duration.sum") / 1000), per_request("ld"),
        per_request("st"), both(CONFLICTS), metric("launch__registers_per_thread"),
        sprintf("%.0f%%", metric("sm__warps_active.avg.pct_of_peak_sustained_active"))
}
