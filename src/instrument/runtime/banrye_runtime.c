/* The runtime of an instrumented C or C++ program. It is compiled as either.
 * docs/internals/instrumentation.md gives the protocol. */

#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "banrye_runtime.h"

#ifdef _WIN32
#define NOWHERE "NUL"
typedef void *sigjmp_buf[5];
#define sigsetjmp(place, saves_mask) __builtin_setjmp(place)
#define siglongjmp(place, value) __builtin_longjmp(place, 1)
#else
#define NOWHERE "/dev/null"
#define O_BINARY 0
#include <sys/resource.h>
#include <sys/time.h>
#endif

enum {
    MAX_SITES = 4096,
    MAX_COUNTERS = 1500,
    MAX_FILLED_BYTES = 1 << 14,
    SHORT_STACK_BYTES = 96 << 20,
    DEPTHS = 32,
    MAX_LEVELS = 4,
    LONG_ROW = 400,
    MAX_EVENT = 1 << 20
};

/* The request. */

static char request[1 << 16];
static FILE *record_file;

static const char *words_of(const char *name) {
    char key[32];
    snprintf(key, sizeof key, "\n%s ", name);
    const char *found = strstr(request, key);
    return found ? found + strlen(key) : "";
}

static long setting(const char *name) { return atol(words_of(name)); }

/* Values. */

static long items, rows, columns, set_members;
static char event[2 * MAX_EVENT];
static size_t length, value_start;
static int level;
/* For each open collection: its kind, whether it is cut short, and how many values each member may hold. */
static struct {
    char kind, is_cut;
    long room;
} opened[MAX_LEVELS + 2];

static void put(char letter) {
    if (length < sizeof event - 1) event[length++] = letter;
}

static void put_text(const char *text) {
    while (*text) put(*text++);
}

static void put_number(unsigned long long number) {
    if (number >= 10) put_number(number / 10);
    put((char)('0' + number % 10));
}

void banrye_unsigned(unsigned long long value) {
    put_number(value);
    put(',');
}

void banrye_integer(long long value) {
    if (value < 0) put('-');
    banrye_unsigned(value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value);
}

void banrye_literal(const char *word) {
    put('=');
    put_text(word);
    put(',');
}

void banrye_real(double value) {
    char digits[40];
    snprintf(digits, sizeof digits, "%.15g", value);
    if (atof(digits) != value) snprintf(digits, sizeof digits, "%.17g", value);
    banrye_literal(digits);
}

void banrye_bool(int value) { banrye_literal(value ? "true" : "false"); }

void banrye_char(char value) {
    put('\'');
    banrye_unsigned((unsigned char)value);
}

void banrye_text(const char *bytes, long size) {
    put('"');
    for (long at = 0; at < size && at < 8 * items; at++) {
        put("0123456789abcdef"[(unsigned char)bytes[at] / 16]);
        put("0123456789abcdef"[(unsigned char)bytes[at] % 16]);
    }
    put_text(size > 8 * items ? "~," : ",");
}

void banrye_unknown(void) { put_text("?,"); }

static long least(long one, long other) { return one < other ? one : other; }

int banrye_open(char kind, long size, int holds_scalars) {
    const char outer = opened[level].kind;
    const long room = opened[level].room;
    long count = (outer == '[' || outer == '*') && size < LONG_ROW ? columns : items;
    if (!holds_scalars || (size >= 0 && size <= rows)) count = rows;
    if (kind == '{') count = set_members;
    if (level >= MAX_LEVELS || length > MAX_EVENT) count = 0;
    count = least(least(count, room), size < 0 ? count : size);
    put(kind);
    level++;
    opened[level].kind = kind;
    opened[level].is_cut = count < size;
    opened[level].room = count ? room / count : room;
    return (int)count;
}

void banrye_close(void) { put_text(opened[level--].is_cut ? "~]" : "]"); }

static sigjmp_buf *volatile escape;

void banrye_guarded(void (*record)(const void *), const void *value) {
    sigjmp_buf here;
    sigjmp_buf *volatile outer = escape;
    volatile int outer_level = level;
    if (sigsetjmp(here, 0) == 0) {
        escape = &here;
        record(value);
    }
    escape = outer;
    while (length > value_start && !strchr(",[]({<@*", event[length - 1])) length--;
    while (level > outer_level) banrye_close();
}

static int was_read;

static void touch(const void *address) { was_read = (*(const volatile char *)address) | 1; }

int banrye_readable(const void *address) {
    was_read = 0;
    banrye_guarded(touch, address);
    return was_read;
}

/* Events. */

char banrye_on[MAX_SITES];
int banrye_depth;
long (*banrye_stream_position)(int is_output);

static long per_site, whole_until, first_hit, last_hit, bytes_left, changes_only, stops_when_cut, with_streams;
static const char *modes, *watched;
static long counted_hits, hits[MAX_SITES][DEPTHS];
static unsigned long long last_hash[MAX_SITES];
static int variable = -1, has_changed, is_recording;

static void finish(const char *how) {
    if (!record_file) return;
    fputs(how, record_file);
    fclose(record_file);
    record_file = NULL;
    memset(banrye_on, 0, sizeof banrye_on);
}

static void on_exit_normally(void) { finish("End\n"); }

static void on_fault(int number);

static void catch_fault(int number) {
#ifdef _WIN32
    signal(number, on_fault);
#else
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_fault;
    action.sa_flags = SA_NODEFER;
    sigaction(number, &action, NULL);
#endif
}

static void on_fault(int number) {
    if (escape) {
        catch_fault(number);
        siglongjmp(*escape, 1);
    }
    finish("");
    signal(number, SIG_DFL);
}

static void switch_on(void) {
    for (int site = 0; modes[site] >= '0'; site++)
        banrye_on[site] = modes[site] == '1' || (modes[site] == '2' && counted_hits >= first_hit);
}

/* What the program has taken from its input, without what its libraries have only buffered. */
static long input_read(void) {
    const long of_stream = banrye_stream_position ? banrye_stream_position(0) : -1;
    return of_stream < 0 ? ftell(stdin) : least(of_stream, ftell(stdin));
}

static long output_written(void) {
    const long of_stream = banrye_stream_position ? banrye_stream_position(1) : -1;
    return ftell(stdout) + (of_stream < 0 ? 0 : of_stream - (long)lseek(STDOUT_FILENO, 0, SEEK_CUR));
}

static void put_position(long position) {
    put(',');
    put_number(position < 0 ? 0 : (unsigned long)position);
}

void banrye_leave(const int *depth) { banrye_depth = *depth; }

int banrye_begin(int site) {
    if (is_recording) return 0;
    if (modes[site] == '1' && ++counted_hits == first_hit) switch_on();
    if (counted_hits > last_hit || bytes_left < 0) {
        finish("Cut\n");
        if (stops_when_cut) _exit(0);
        return 0;
    }
    if (counted_hits < first_hit) return 0;
    if (counted_hits >= whole_until && ++hits[site][banrye_depth % DEPTHS] > per_site) return 0;
    length = 0;
    has_changed = 0;
    is_recording = 1;
    put_number((unsigned)site);
    put_position(banrye_depth);
    if (with_streams) {
        put_position(input_read());
        put_position(output_written());
        put_position(counted_hits);
    }
    return 1;
}

static void end_variable(void) {
    if (variable < 0) return;
    if (length == value_start) banrye_unknown();
    unsigned long long hash = 14695981039346656037ULL;
    for (size_t at = value_start; at < length; at++) hash = (hash ^ (unsigned char)event[at]) * 1099511628211ULL;
    if (hash == last_hash[variable]) length = value_start;
    else has_changed = 1;
    last_hash[variable] = hash;
    variable = -1;
}

int banrye_variable(int id) {
    end_variable();
    if (watched[id] != '1') return 0;
    put(' ');
    put_number((unsigned)id);
    put(':');
    variable = id;
    value_start = length;
    return 1;
}

void banrye_end(void) {
    end_variable();
    is_recording = 0;
    if (changes_only && !has_changed) return;
    put('\n');
    fwrite(event, 1, length, record_file);
    bytes_left -= (long)length;
}

static void start_tracing(void) {
    watched = words_of("variables");
    per_site = setting("per_site");
    whole_until = setting("whole_until");
    first_hit = setting("first_hit");
    last_hit = setting("last_hit");
    bytes_left = setting("bytes");
    changes_only = setting("changes_only");
    stops_when_cut = setting("stops_when_cut");
    with_streams = setting("with_streams");
    items = setting("items");
    rows = setting("rows");
    columns = setting("columns");
    set_members = setting("set_members");
    opened[0].room = setting("scalars");
    /* A pipe has no position. */
    if (with_streams) dup2(open("banrye-output", O_WRONLY | O_CREAT | O_BINARY, 0600), STDOUT_FILENO);
    catch_fault(SIGSEGV);
    catch_fault(SIGABRT);
    catch_fault(SIGFPE);
    catch_fault(SIGILL);
#ifdef SIGBUS
    catch_fault(SIGBUS);
#endif
    atexit(on_exit_normally);
    switch_on();
}

/* Unset variables. */

static long first_poisoned, end_of_poisoned;

void banrye_fill(void *place, unsigned long size, long number) {
    const int is_poisoned = first_poisoned <= number && number < end_of_poisoned;
    memset(place, is_poisoned ? 0x3f : 0, (size_t)least((long)size, MAX_FILLED_BYTES));
}

/* Samples. */

volatile BanryeCounter banrye_counters[MAX_COUNTERS];

#if defined(BANRYE_SANITIZED) && !defined(_WIN32)
#include <execinfo.h>

enum { MAX_FRAMES = 48, KNOWN_PLACES = 4099, TICK_MICROSECONDS = 4000 };

#ifdef __cplusplus
extern "C"
#endif
void __sanitizer_symbolize_pc(void *place, const char *format, char *out, size_t size);

static long samples_lines, counters_used;

/* The innermost line of the user's file at a place in the code, or 0. */
static long line_at(void *place) {
    static void *known_places[KNOWN_PLACES];
    static long known_lines[KNOWN_PLACES];
    const size_t slot = (size_t)place % KNOWN_PLACES;
    if (known_places[slot] != place) {
        static char frames[8192];
        static const char mark[] = "banrye-source:";
        known_places[slot] = place;
        known_lines[slot] = 0;
        memset(frames, 0, sizeof frames);
        __sanitizer_symbolize_pc(place, "%s:%l", frames, sizeof frames - 2);
        for (const char *frame = frames; *frame && !known_lines[slot]; frame += strlen(frame) + 1) {
            const char *found = strstr(frame, mark);
            known_lines[slot] = found ? atol(found + sizeof mark - 1) : 0;
        }
    }
    return known_lines[slot];
}

static void take_sample(int signal_number) {
    static char text[100 + 21 * MAX_COUNTERS];
    void *places[MAX_FRAMES];
    const int depth = samples_lines ? backtrace(places, MAX_FRAMES) : 0;
    long line = 0;
    (void)signal_number;
    for (int frame = 0; frame < depth && !line; frame++) line = line_at(places[frame]);
    int size = snprintf(text, 100, "Line %ld\nLoops", line);
    for (long counter = 0; counter < counters_used; counter++)
        size += snprintf(text + size, 22, " %ld", (long)banrye_counters[counter]);
    text[size++] = '\n';
    if (write(fileno(record_file), text, (size_t)size) != size) signal(SIGPROF, SIG_IGN);
}

static void start_sampling(void) {
    const struct itimerval ticks = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
    struct sigaction action;
    samples_lines = setting("samples_lines");
    counters_used = setting("counters");
    if (samples_lines) {
        /* The first call loads a library, which a signal handler must not do. */
        void *place = NULL;
        backtrace(&place, 1);
        line_at(place);
    }
    memset(&action, 0, sizeof action);
    action.sa_handler = take_sample;
    action.sa_flags = SA_RESTART | SA_ONSTACK;
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &ticks, NULL);
}
#else
static void start_sampling(void) {}
#endif

static void shorten_stack(void) {
#ifndef _WIN32
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur > SHORT_STACK_BYTES) {
        stack.rlim_cur = SHORT_STACK_BYTES;
        setrlimit(RLIMIT_STACK, &stack);
    }
#endif
}

__attribute__((constructor(101))) static void start(void) {
    FILE *file = fopen("banrye-request", "rb");
    if (!file) return;
    request[fread(request, 1, sizeof request - 1, file)] = 0;
    fclose(file);
    record_file = fopen("banrye-record", "wb");
    if (!record_file) return;
    first_poisoned = setting("first_poisoned");
    end_of_poisoned = setting("end_of_poisoned");
    modes = words_of("sites");
    if (setting("short_stack")) shorten_stack();
    if (setting("discards_output")) dup2(open(NOWHERE, O_WRONLY), STDOUT_FILENO);
    if (setting("samples")) start_sampling();
    if (setting("traces")) start_tracing();
}
