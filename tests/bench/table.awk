# Reads key=value lines, of which the last for a key counts, and prints the table of ./kart bench.

BEGIN { FS = "[ \t]*=[ \t]*" }
{ sub(/\r$/, "") }
NF == 2 { figure[$1] = $2 }

function known(key) {
    if (!(key in figure)) {
        print "kart: there is no figure for " key > "/dev/stderr"
        exit 2
    }
    # A time, size or rate of zero is a failed measurement, and would be within any upper limit.
    if (figure[key] !~ /^[0-9.]+(e[+-]?[0-9]+)?$/ || (figure[key] + 0 == 0 && key !~ /^heap\./)) {
        print "kart: " key " must be a positive number, not '" figure[key] "'" > "/dev/stderr"
        exit 2
    }
    return figure[key]
}

function shown(value) {
    return value == "" ? "-" : sprintf(value >= 100 ? "%.0f" : "%.3g", value)
}

# The targets are for the ratio if their unit is x, and upper limits unless the aim is above the must.
function row(what, ours, baseline, must, aim, unit,    judged, sign, verdict) {
    judged = unit == "x" ? ours / baseline : ours
    sign = aim > must ? -1 : 1
    verdict = sign * judged <= sign * aim ? "aim met" : "short of the aim"
    if (sign * judged > sign * must) {
        verdict = "MISSED"
        missed = 1
    }
    printf format, what, shown(ours), shown(baseline), baseline == "" ? "-" : shown(ours / baseline) "x",
        shown(must) unit, shown(aim) unit, verdict
}

END {
    format = "%-50s %7s %9s %8s %7s %8s  %s\n"
    printf format, "", "ours", "baseline", "ratio", "must", "aim", ""
    down = known("down_payload_Bps")
    row("down payload, B/s: ws", known("ws.down_payload_Bps"), down, 0.4, 0.15, "x")
    row("  ws; canyon, flags, drifty", known("ws-canyon.down_payload_Bps"), down, 0.4, 0.15, "x")
    row("  udp", known("udp.down_payload_Bps"), down, 0.4, 0.15, "x")
    row("  udp; canyon, flags, drifty", known("udp-canyon.down_payload_Bps"), down, 0.4, 0.15, "x")
    wire = known("down_wire_Bps") + known("up_wire_Bps")
    row("on the wire both ways, B/s: ws", known("ws-10.wire_Bps"), wire, 1, 0.7, "x")
    row("  udp", known("udp-10.wire_Bps"), wire, 1, 0.7, "x")
    cpu = known("server_cpu_ms_per_s")
    row("server CPU a room at 50 rooms, ms/s: ws", known("ws-50.cpu_ms_per_s_per_room"), cpu, 1 / 10, 1 / 15, "x")
    row("  udp", known("udp-50.cpu_ms_per_s_per_room"), cpu, 1 / 10, 1 / 25, "x")
    row("server memory an extra room, MB: ws", (known("ws-50.memory_mb") - known("ws-10.memory_mb")) / 40, "", 0.5, 0.5)
    row("  udp", (known("udp-50.memory_mb") - known("udp-10.memory_mb")) / 40, "", 0.5, 0.5)
    row("kart step against Bullet's vehicle, ns", known("step.kart_step_ns"), known("step.bullet_vehicle_step_ns"), 1 / 4, 1 / 8, "x")
    row("  rooftops", known("step-rooftops.kart_step_ns"), known("step-rooftops.bullet_vehicle_step_ns"), 1 / 4, 1 / 8, "x")
    row("ticks that allocate, of 3,600: ws", known("heap.ws"), "", 0, 0)
    row("  udp", known("heap.udp"), "", 0, 0)
    row("frames a second, low, 1280x720", known("window.fps"), "", 45, 60)
    row("GUI thread a frame, ms", known("window.gui_ms_per_frame"), "", 2, 1)
    row("launch to driving, s", known("window.launch_s"), known("client_launch_s"), 1, 0.5)
    row("app memory in a match, MB", known("window.memory_mb"), known("client_rss_mb"), 250, 175)
    exit missed
}
