/* Runs the static program that it is linked into once for each job, in one process.
 *
 * It does nothing unless BANRYE_WARM is set. Otherwise it copies the program's memory before any
 * constructor runs. A seccomp filter then turns exit into a signal, whose handler reports the run,
 * puts everything back and begins the next run. Any call whose effect could not be undone ends the
 * run in the same way, with no answer.
 *
 * It has no variables and uses next to nothing of libc, since a run may have overwritten either. */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#if !defined(__GLIBC__) || !(defined(__x86_64__) || defined(__aarch64__))
#error "Programs run cold on this system."
#endif

/* The descriptors of mod.rs. They are moved up by HIGH, out of the program's way. */
enum { INPUT, OUTPUT, ERRORS, START, DONE, JOBS, REPORTS, FILE_COUNT, HIGH = 200 };
enum { MAX_REGIONS = 16, MAX_SPANS = 512, MAX_HEADER = 4096, BUFFER_BYTES = 1 << 16 };
/* Copying more than this before each run would be slower than a new process. */
enum { MAX_SAVED_BYTES = 4 << 20, MAX_KEPT_BYTES = 64 << 20 };
/* Which pages a run uses is learnt from the first two of every so many runs. */
enum { LEARNING_PERIOD = 128 };
/* The marks of a page. */
enum { USED_FIRST = 1, USED_SECOND = 2, SAVED = 4 };
enum { SYS_CLOSE_RANGE = 436, HAS_EXITED = 256, NO_ANSWER = -1, CRASHED = -2 };

/* With this as its last argument, any call passes the filter. */
#define OWN 0x62616e72
#define CALL(name, a, b, c, d) syscall(name, (long)(a), (long)(b), (long)(c), (long)(d), 0L, (long)OWN)

/* Writable memory that the program had at the start. */
struct region {
    char *start, *copy;
    unsigned char *marks;
    size_t pages;
    int is_file;
};

/* Pages that are copied back, or else given back to the kernel, which makes them zero again. */
struct span {
    char *start;
    const char *copy;
    size_t length;
};

struct state {
    /* First, so that a handler finds the state from its own stack. */
    char stack[BUFFER_BYTES];
    char buffer[BUFFER_BYTES], arguments[MAX_HEADER];
    ucontext_t beginning;
    int argc, is_ready;
    char **argv;
    size_t page_bytes;
    long heap_end, runs, faults, cpu_us, next_job;
    struct region regions[MAX_REGIONS];
    /* Addresses that were free at the start, and those into which the stack grows. */
    struct span gaps[MAX_REGIONS], below_stack, spans[MAX_SPANS];
    int region_count, gap_count, span_count;
};

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define IF_EQUAL(value, length) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, length)
#define ALLOW(name) IF_EQUAL(name, 1), RETURN(SECCOMP_RET_ALLOW)
#define ALLOW_WITHOUT(name, argument, bits)                                                      \
    IF_EQUAL(name, 4), LOAD(args[argument]), BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, 0, 1), \
        RETURN(SECCOMP_RET_TRAP), RETURN(SECCOMP_RET_ALLOW)

static const struct sock_filter FILTER[] = {
    LOAD(nr),
    ALLOW(SYS_read), ALLOW(SYS_readv), ALLOW(SYS_write), ALLOW(SYS_writev), ALLOW(SYS_lseek),
    ALLOW(SYS_fstat), ALLOW(SYS_newfstatat), ALLOW(SYS_close), ALLOW(SYS_dup3), ALLOW(SYS_ioctl),
    ALLOW(SYS_brk), ALLOW(SYS_munmap), ALLOW(SYS_mremap), ALLOW(SYS_futex), ALLOW(SYS_sysinfo),
    ALLOW(SYS_getrandom), ALLOW(SYS_gettimeofday), ALLOW(SYS_rt_sigprocmask),
    ALLOW_WITHOUT(SYS_openat, 2, O_ACCMODE | O_CREAT | O_TRUNC),
    ALLOW_WITHOUT(SYS_mmap, 3, MAP_FIXED),
    /* The other clocks count the CPU time of all runs together. */
    ALLOW_WITHOUT(SYS_clock_gettime, 0, ~(unsigned)CLOCK_MONOTONIC),
    LOAD(args[5]),
    ALLOW(OWN),
    LOAD(nr),
    /* The handler gets the exit code as its si_errno. */
    IF_EQUAL(SYS_exit_group, 4),
    LOAD(args[0]),
    BPF_STMT(BPF_ALU | BPF_AND | BPF_K, 255),
    BPF_STMT(BPF_ALU | BPF_OR | BPF_K, SECCOMP_RET_TRAP | HAS_EXITED),
    BPF_STMT(BPF_RET | BPF_A, 0),
    RETURN(SECCOMP_RET_TRAP),
};

/* The judge then runs the input in a fresh process. */
static void require(int condition) {
    if (!condition) CALL(SYS_exit_group, 1, 0, 0, 0);
}

static void *allocate(size_t bytes, int sharing) {
    const long flags = sharing | MAP_ANONYMOUS | MAP_NORESERVE;
    const long address = syscall(SYS_mmap, 0L, bytes, (long)(PROT_READ | PROT_WRITE), flags, -1L, 0L);
    require(address != -1);
    return (void *)address;
}

/* Also steps over the character that ends the number. */
static size_t read_number(const char **text, unsigned base) {
    size_t number = 0;
    for (char digit; (digit = *(*text)++) >= '0';)
        number = number * base + (size_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return number;
}

/* Finds the regions or, once all of this file's own memory is mapped, the gaps. */
static void read_maps(struct state *state, int wants_gaps) {
    const long file = CALL(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY, 0);
    long length = 0, more;
    while ((more = CALL(SYS_read, file, state->buffer + length, BUFFER_BYTES - length, 0)) > 0) length += more;
    require(more == 0 && length < BUFFER_BYTES);
    CALL(SYS_close, file, 0, 0, 0);
    char *last_end = NULL;
    for (const char *text = state->buffer; text < state->buffer + length;) {
        char *start = (char *)read_number(&text, 16), *end = (char *)read_number(&text, 16);
        const int is_writable = text[1] == 'w' && text[3] == 'p';
        int is_file = 0;
        while (*text != '\n') is_file |= *text++ == '/';
        text++;
        const struct span gap = {last_end, NULL, (size_t)start - (size_t)last_end};
        require(state->region_count < MAX_REGIONS && state->gap_count < MAX_REGIONS);
        if (!wants_gaps && is_writable) {
            const size_t pages = (size_t)(end - start) / state->page_bytes;
            state->regions[state->region_count++] = (struct region){start, NULL, NULL, pages, is_file};
        } else if (wants_gaps && start <= (char *)state->argv && (char *)state->argv < end) {
            state->below_stack = gap;
            return;
        } else if (wants_gaps && (long)last_end >= state->heap_end && gap.length) {
            state->gaps[state->gap_count++] = gap;
        }
        last_end = end;
    }
}

/* Gives this mark to the pages that are in memory, and takes it from the others. */
static void mark_resident(struct state *state, int mark) {
    for (struct region *region = state->regions; region < state->regions + state->region_count; region++) {
        for (size_t first = 0; first < region->pages; first += BUFFER_BYTES) {
            const size_t count = region->pages - first < BUFFER_BYTES ? region->pages - first : BUFFER_BYTES;
            const char *start = region->start + first * state->page_bytes;
            require(CALL(SYS_mincore, start, count * state->page_bytes, state->buffer, 0) == 0);
            for (size_t page = 0; page < count; page++) {
                unsigned char *marks = &region->marks[first + page];
                *marks = (unsigned char)(region->is_file || state->buffer[page] & 1 ? *marks | mark : *marks & ~mark);
            }
        }
    }
}

/* Copying a page back costs far less than the fault that follows giving it back. So the pages that
 * every run uses may be kept. Gives the number of bytes to copy, or -1 if the spans are too many. */
static long plan_spans(struct state *state, int keeps_used) {
    long copied = 0;
    state->span_count = 0;
    for (struct region *region = state->regions; region < state->regions + state->region_count; region++) {
        struct span *span = NULL;
        for (size_t page = 0; page < region->pages; page++) {
            const int marks = region->marks[page];
            const int is_kept = marks & SAVED || (keeps_used && marks == (USED_FIRST | USED_SECOND));
            if (!span || is_kept != (span->copy != NULL)) {
                if (state->span_count == MAX_SPANS) return -1;
                const size_t offset = page * state->page_bytes;
                span = &state->spans[state->span_count++];
                *span = (struct span){region->start + offset, is_kept ? region->copy + offset : NULL, 0};
            }
            span->length += state->page_bytes;
            copied += is_kept ? (long)state->page_bytes : 0;
        }
    }
    return copied;
}

/* Gives the peak of memory in KB, and tells the page faults and the CPU time since the last call. */
static long measure(struct state *state, long *faults, long *cpu_us) {
    struct rusage usage;
    require(CALL(SYS_getrusage, RUSAGE_SELF, &usage, 0, 0) == 0);
    const long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    *faults = usage.ru_minflt + usage.ru_majflt - state->faults;
    *cpu_us = seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec - state->cpu_us;
    state->faults += *faults;
    state->cpu_us += *cpu_us;
    return usage.ru_maxrss;
}

static void save(struct state *state) {
    long faults, cpu_us;
    /* Huge pages would come into memory without a fault. */
    require(CALL(SYS_prctl, PR_SET_THP_DISABLE, 1, 0, 0) == 0);
    for (int file = 0; file < FILE_COUNT; file++) require(CALL(SYS_dup3, file, HIGH + file, 0, 0) >= 0);
    state->page_bytes = (size_t)getpagesize();
    state->heap_end = CALL(SYS_brk, 0, 0, 0, 0);
    read_maps(state, 0);
    for (struct region *region = state->regions; region < state->regions + state->region_count; region++) {
        region->copy = allocate(region->pages * state->page_bytes, MAP_PRIVATE);
        region->marks = allocate(region->pages, MAP_PRIVATE);
    }
    read_maps(state, 1);
    mark_resident(state, SAVED);
    const long bytes = plan_spans(state, 0);
    require(bytes >= 0 && bytes <= MAX_SAVED_BYTES);
    measure(state, &faults, &cpu_us);
    for (const struct span *span = state->spans; span < state->spans + state->span_count; span++)
        if (span->copy) memcpy((char *)span->copy, span->start, span->length);
    /* An emulated kernel may count no faults, and restore() relies on the count. */
    measure(state, &faults, &cpu_us);
    require(faults > 0);
    for (struct region *region = state->regions; region < state->regions + state->region_count; region++)
        CALL(SYS_mprotect, region->copy, region->pages * state->page_bytes, PROT_READ, 0);
    const struct sock_fprog filter = {sizeof FILTER / sizeof *FILTER, (struct sock_filter *)FILTER};
    require(CALL(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1, 0, 0) == 0);
    require(CALL(SYS_prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0) == 0);
    state->next_job = -1;
    state->is_ready = 1;
}

/* A run with no page fault has touched only pages that are copied back. */
static void restore(struct state *state, int had_faults) {
    const long phase = state->runs++ % LEARNING_PERIOD;
    CALL(SYS_brk, state->heap_end, 0, 0, 0);
    if (phase < 2) mark_resident(state, phase == 0 ? USED_FIRST : USED_SECOND);
    if (phase == 1 || phase == LEARNING_PERIOD - 1) {
        const long bytes = plan_spans(state, phase == 1);
        if (bytes < 0 || bytes > MAX_KEPT_BYTES) plan_spans(state, 0);
        had_faults = 1;
    }
    const struct span *spans_end = state->spans + state->span_count;
    if (had_faults) {
        for (int gap = 0; gap < state->gap_count; gap++)
            CALL(SYS_munmap, state->gaps[gap].start, state->gaps[gap].length, 0, 0);
        CALL(SYS_madvise, state->below_stack.start, state->below_stack.length, MADV_DONTNEED, 0);
        for (const struct span *span = state->spans; span < spans_end; span++)
            if (!span->copy) require(CALL(SYS_madvise, span->start, span->length, MADV_DONTNEED, 0) == 0);
    }
    for (const struct span *span = state->spans; span < spans_end; span++)
        if (span->copy) memcpy(span->start, span->copy, span->length);
}

static void report(struct state *state, const long numbers[], int count) {
    char *const end = state->buffer + BUFFER_BYTES;
    char *text = end;
    while (count-- > 0) {
        *--text = ' ';
        long rest = numbers[count] < 0 ? -numbers[count] : numbers[count];
        do *--text = (char)('0' + rest % 10);
        while (rest /= 10);
        if (numbers[count] < 0) *--text = '-';
    }
    end[-1] = '\n';
    require(CALL(SYS_write, HIGH + REPORTS, text, end - text, 0) == end - text);
}

/* Reads the start of the next job into the buffer. At the end of a batch, it waits for another. */
static long await_job(struct state *state) {
    for (;; state->next_job = 0) {
        if (state->next_job >= 0) {
            const long length = CALL(SYS_pread64, HIGH + JOBS, state->buffer, MAX_HEADER, state->next_job);
            if (length > 0) return length;
            CALL(SYS_write, HIGH + DONE, "\n", 1, 0);
        }
        require(CALL(SYS_read, HIGH + START, state->buffer, 1, 0) == 1);
    }
}

static void load_job(struct state *state) {
    long length = await_job(state);
    const char *text = state->buffer;
    const size_t argument_bytes = read_number(&text, 10);
    const long input_bytes = (long)read_number(&text, 10);
    const long header = text - state->buffer + (long)argument_bytes;
    require(header <= length);
    char *argument = memcpy(state->arguments, text, argument_bytes);
    for (int place = 1; place < state->argc; place++) {
        state->argv[place] = argument;
        while (*argument++) {}
    }
    state->next_job += header;
    text += argument_bytes;
    length -= header;
    for (long done = 0;;) {
        if (length > input_bytes - done) length = input_bytes - done;
        require(CALL(SYS_pwrite64, HIGH + INPUT, text, length, done) == length);
        if ((done += length) == input_bytes) break;
        text = state->buffer;
        length = CALL(SYS_pread64, HIGH + JOBS, text, BUFFER_BYTES, state->next_job + done);
        require(length > 0);
    }
    state->next_job += input_bytes;
    CALL(SYS_ftruncate, HIGH + INPUT, input_bytes, 0, 0);
    CALL(SYS_lseek, HIGH + INPUT, 0, SEEK_SET, 0);
    require(CALL(SYS_CLOSE_RANGE, START, HIGH - 1, 0, 0) == 0);
    CALL(SYS_CLOSE_RANGE, HIGH + FILE_COUNT, ~0U, 0, 0);
    for (int file = INPUT; file <= ERRORS; file++) require(CALL(SYS_dup3, HIGH + file, file, 0, 0) == file);
}

static void between_runs(int number, siginfo_t *cause, void *context) {
    struct state *state = ((ucontext_t *)context)->uc_stack.ss_sp;
    if (state->is_ready) {
        long faults, cpu_us;
        const int exit_code = cause->si_errno & HAS_EXITED ? cause->si_errno - HAS_EXITED : NO_ANSWER;
        const long peak_kb = measure(state, &faults, &cpu_us);
        const long numbers[] = {number == SIGSYS ? exit_code : CRASHED, peak_kb, cpu_us,
                                CALL(SYS_lseek, HIGH + OUTPUT, 0, SEEK_END, 0),
                                CALL(SYS_lseek, HIGH + ERRORS, 0, SEEK_END, 0)};
        report(state, numbers, sizeof numbers / sizeof *numbers);
        restore(state, faults > 0);
    } else {
        save(state);
    }
    load_job(state);
    setcontext(&state->beginning);
}

/* Returns once for each job. */
__attribute__((noinline)) static void serve(int argc, char **argv) {
    static const int ENDINGS[] = {SIGSYS, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    /* Being shared, it is none of the program's regions. */
    struct state *volatile state = allocate(sizeof *state, MAP_SHARED);
    const stack_t stack = {.ss_sp = state->stack, .ss_size = sizeof state->stack};
    struct sigaction *action = (struct sigaction *)(void *)state->buffer;
    state->argc = argc;
    state->argv = argv;
    action->sa_sigaction = between_runs;
    action->sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigfillset(&action->sa_mask);
    require(CALL(SYS_sigaltstack, &stack, 0, 0, 0) == 0);
    for (size_t place = 0; place < sizeof ENDINGS / sizeof *ENDINGS; place++) sigaction(ENDINGS[place], action, NULL);
    getcontext(&state->beginning);
    if (!state->is_ready) __builtin_trap();
}

static void begin(int argc, char **argv, char **environment) {
    for (; *environment; environment++) {
        const char *wanted = "BANRYE_WARM=", *variable = *environment;
        while (*wanted && *wanted == *variable) wanted++, variable++;
        if (!*wanted) serve(argc, argv);
    }
}

__attribute__((section(".preinit_array"), used)) static void (*const BEGIN)(int, char **, char **) = begin;
