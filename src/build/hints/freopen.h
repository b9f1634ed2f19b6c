/* Put before a source. It stops at the first freopen of standard input or output, and names the file. */
#include <stdio.h>
#include <string.h>
#ifdef __cplusplus
#include <cstdio>
#endif

static inline const char *banrye_freopen(const char *name, FILE *stream, int line) {
    if (name && stream != stderr && !strstr(name, "dev/std")) {
        fprintf(stderr, "banrye-freopen %d %s", line, name);
        __builtin_trap();
    }
    return name;
}

#define freopen(name, mode, stream) freopen(banrye_freopen(name, stream, __LINE__), mode, stream)
