/* Writes the trace of a C or C++ program. It is compiled as either. record.rs gives the formats. */

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "banrye_trace.h"

enum { MAX_SITES = 4096, DEPTHS = 32, MAX_LEVELS = 4, MAX_CELLS = 400, MAX_VALUE = 1 << 16, MAX_EVENT = 1 << 20 };

char banrye_on[MAX_SITES];
int banrye_depth;

static FILE *out;
static long row, wide, flat, per_site, from, to, bytes_left, changes_only, stop_early;
static char modes[MAX_SITES + 1], watched[MAX_SITES + 1];
static long count, hits[MAX_SITES][DEPTHS];
static unsigned long long last_hash[MAX_SITES];

static char event[MAX_EVENT + 2 * MAX_VALUE];
static size_t length, value_start;
static int variable = -1, has_changed, level;
static char is_list[MAX_LEVELS + 2];

static sigjmp_buf *volatile escape;

static void on_fault(int number) {
    if (escape) siglongjmp(*escape, 1);
    signal(number, SIG_DFL);
}

static void finish(const char *how) {
    if (!out) return;
    fputs(how, out);
    fclose(out);
    out = NULL;
    memset(banrye_on, 0, sizeof banrye_on);
}

static void on_exit_normally(void) { finish("end\n"); }

static void switch_on(void) {
    for (int site = 0; modes[site]; site++)
        banrye_on[site] = modes[site] == '1' || (modes[site] == '2' && count >= from);
}

__attribute__((constructor)) static void start(void) {
    FILE *request = fopen("banrye-request", "r");
    if (!request) return;
    int items = fscanf(request, "%ld %ld %ld %ld %ld %ld %ld %ld %ld %4096s %4096s", &row, &wide, &flat,
                       &per_site, &from, &to, &bytes_left, &changes_only, &stop_early, modes, watched);
    fclose(request);
    if (items != 11 || !(out = fopen("banrye-trace", "w"))) return;
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_fault;
    action.sa_flags = SA_NODEFER;
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    atexit(on_exit_normally);
    switch_on();
}

static int is_full(void) { return length - value_start > MAX_VALUE || length > MAX_EVENT; }

static void put(char letter) {
    if (length < sizeof event - 1) event[length++] = letter;
}

static void put_number(unsigned long long number) {
    if (number >= 10) put_number(number / 10);
    put((char)('0' + number % 10));
}

static void end_variable(void) {
    if (variable < 0) return;
    unsigned long long hash = 14695981039346656037ULL;
    for (size_t at = value_start; at < length; at++) hash = (hash ^ event[at]) * 1099511628211ULL;
    if (hash == last_hash[variable]) length = value_start;
    else has_changed = 1;
    last_hash[variable] = hash;
    variable = -1;
}

void banrye_leave(int *depth) { banrye_depth = *depth; }

int banrye_begin(int site) {
    if (modes[site] == '1' && ++count == from) switch_on();
    if (count > to || bytes_left < 0) {
        finish("cut\n");
        if (stop_early) _exit(0);
        return 0;
    }
    if (count < from || ++hits[site][banrye_depth % DEPTHS] > per_site) return 0;
    length = 0;
    has_changed = 0;
    put_number(site);
    put(' ');
    put_number(banrye_depth);
    return 1;
}

int banrye_variable(int id) {
    end_variable();
    if (watched[id] != '1') return 0;
    put(' ');
    put_number(id);
    put(':');
    variable = id;
    value_start = length;
    level = 0;
    return 1;
}

void banrye_end(void) {
    end_variable();
    if (changes_only && !has_changed) return;
    put('\n');
    fwrite(event, 1, length, out);
    bytes_left -= (long)length;
}

void banrye_other(void) {
    put('_');
    put(',');
}

void banrye_number(long long value) {
    if (value < -(1 << 24) || value > 1 << 24) {
        put('?');
    } else {
        if (value < 0 && level == 0) put('-');
        put_number(value < 0 ? -value : value);
    }
    put(',');
}

static int open_level(char as_list) {
    put('[');
    if (++level > MAX_LEVELS) return 0;
    is_list[level] = as_list;
    return !is_full();
}

int banrye_open_list(long known_length, int holds_numbers) {
    if (!open_level(1)) return 0;
    int is_row = is_list[level - 1] && known_length < MAX_CELLS;
    /* A short list may be one cell's tile at each depth. */
    int is_short = known_length >= 0 && known_length <= wide;
    long limit = !holds_numbers || is_short ? wide : is_row ? row : flat;
    return (int)(known_length >= 0 && known_length < limit ? known_length : limit);
}

int banrye_open_fields(void) { return open_level(0); }

void banrye_close(void) {
    level--;
    put(']');
}

void banrye_guarded(void (*record)(const void *), const void *value) {
    sigjmp_buf here;
    sigjmp_buf *volatile outer = escape;
    volatile int outer_level = level;
    if (sigsetjmp(here, 0) == 0) {
        escape = &here;
        record(value);
    }
    escape = outer;
    while (level > outer_level) banrye_close();
}

static int was_read;

static void touch(const void *address) { was_read = (*(const volatile char *)address) | 1; }

int banrye_readable(const void *address) {
    was_read = 0;
    banrye_guarded(touch, address);
    return was_read;
}
