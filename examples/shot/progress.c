#include "progress.h"

#include "clock.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static int percent(const progress *meter, int done) {
    return (int)(100LL * done / meter->count);
}

/* The first picture also pays for the shaders, so it counts only while there is no other. */
static double ms_per_picture(const progress *meter, int done, double now_ms) {
    return done > 1 ? (now_ms - meter->first_done_ms) / (done - 1) : now_ms - meter->start_ms;
}

/* On a terminal the cursor goes back to the margin, where "^C" or an error may follow. */
static void print_line(const char *text, bool is_last) {
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "  %-46s%c", text, is_last ? '\n' : '\r');
    } else {
        fprintf(stderr, "%s\n", text);
    }
}

progress progress_start(int count) {
    char text[32];
    snprintf(text, sizeof text, "0/%d (0%%)", count);
    print_line(text, false);
    return (progress){.count = count, .start_ms = clock_ms()};
}

void progress_report(progress *meter, int done) {
    const double now_ms = clock_ms();
    if (done == 1) {
        meter->first_done_ms = now_ms;
    } else if (!isatty(STDERR_FILENO) && percent(meter, done) == percent(meter, done - 1)) {
        return;
    }
    const bool is_last = done == meter->count;
    const double ms = is_last ? now_ms - meter->start_ms
                              : (meter->count - done) * ms_per_picture(meter, done, now_ms);
    const long seconds = lround(ceil(ms / 1000.0));
    char text[96];
    snprintf(text, sizeof text, "%d/%d (%d%%), %ld:%02ld:%02ld %s", done, meter->count,
             percent(meter, done), seconds / 3600, seconds / 60 % 60, seconds % 60,
             is_last ? "in all" : "left");
    print_line(text, is_last);
}
