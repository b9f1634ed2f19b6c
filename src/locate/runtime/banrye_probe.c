/* Linked into a probed copy of a C or C++ program, and valid in both languages.
 * It fills unset variables, and writes samples in the form that samples.rs reads. */
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    MAX_COUNTERS = 1500,
    MAX_FRAMES = 48,
    MAX_FILLED_BYTES = 1 << 14,
    KNOWN_PLACES = 4099,
    SHORT_STACK_BYTES = 96 << 20,
    TICK_MICROSECONDS = 4000
};

#ifdef __cplusplus
extern "C" {
#endif
void __sanitizer_symbolize_pc(void *place, const char *format, char *out, size_t size);
#ifdef __cplusplus
}
#endif

/* The labels keep the names the same in any namespace of the program. */
extern volatile unsigned long banrye_counters[MAX_COUNTERS] __asm__("banrye_counters");
void banrye_fill(void *variable, unsigned long size, long number) __asm__("banrye_fill");

volatile unsigned long banrye_counters[MAX_COUNTERS];
static long samples_lines, counters_used, first_poisoned, end_of_poisoned;
static int samples;
static void *known_places[KNOWN_PLACES];
static long known_lines[KNOWN_PLACES];

void banrye_fill(void *variable, unsigned long size, long number) {
    const unsigned long most = MAX_FILLED_BYTES;
    const int is_poisoned = first_poisoned <= number && number < end_of_poisoned;
    memset(variable, is_poisoned ? 0x3f : 0, size < most ? size : most);
}

/* The innermost line of the user's file at a place in the code, or 0. */
static long line_at(void *place) {
    static char frames[8192];
    static const char mark[] = "banrye-source:";
    const size_t slot = (size_t)place % KNOWN_PLACES;
    if (known_places[slot] != place) {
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
    for (int frame = 0; frame < depth && !line; frame++) {
        line = line_at(places[frame]);
    }
    int length = snprintf(text, 100, "Stack\nFile \"banrye-source\", line %ld\nLoops", line);
    for (long counter = 0; counter < counters_used; counter++) {
        length += snprintf(text + length, 22, " %ld", (long)banrye_counters[counter]);
    }
    text[length++] = '\n';
    if (write(samples, text, (size_t)length) != length) {
        signal(SIGPROF, SIG_IGN);
    }
}

static long setting(const char *name) {
    const char *value = getenv(name);
    return value ? atol(value) : 0;
}

static void start_sampling(void) {
    const struct itimerval ticks = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
    struct sigaction action;
    samples_lines = setting("BANRYE_SAMPLES_LINES");
    if (samples_lines) {
        /* The first call loads a library, which a signal handler must not do. */
        void *place = NULL;
        backtrace(&place, 1);
        line_at(place);
    }
    counters_used = setting("BANRYE_COUNTERS");
    samples = open("banrye-samples", O_WRONLY | O_CREAT | O_APPEND, 0600);
    memset(&action, 0, sizeof action);
    action.sa_handler = take_sample;
    action.sa_flags = SA_RESTART | SA_ONSTACK;
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &ticks, NULL);
}

__attribute__((constructor(101))) static void start(void) {
    struct rlimit stack;
    if (setting("BANRYE_SHORT_STACK") && getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur > SHORT_STACK_BYTES) {
        stack.rlim_cur = SHORT_STACK_BYTES;
        setrlimit(RLIMIT_STACK, &stack);
    }
    first_poisoned = setting("BANRYE_FIRST_POISONED");
    end_of_poisoned = setting("BANRYE_END_OF_POISONED");
    if (setting("BANRYE_DISCARDS_OUTPUT")) {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
    }
    if (setting("BANRYE_SAMPLES")) {
        start_sampling();
    }
}
