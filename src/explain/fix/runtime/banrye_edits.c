/* Switches on one edit and bounds the run's steps. Both numbers come before the input, 20 characters each. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

long long banrye_edit, banrye_steps_left;

static long long read_number(void) {
    char digits[21] = {0};
    return read(0, digits, 20) == 20 ? atoll(digits) : 0;
}

static void report_steps(void) { fprintf(stderr, "\n%lld", banrye_steps_left); }

void banrye_start(void) {
    banrye_edit = read_number();
    banrye_steps_left = read_number();
    atexit(report_steps);
}

void banrye_stop(void) {
    banrye_steps_left = 0;
    report_steps();
    _exit(1);
}
