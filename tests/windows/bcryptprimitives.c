/* Rust's standard library takes random numbers from this DLL, which Wine 8 lacks. */
#include <stddef.h>

unsigned char SystemFunction036(void *buffer, unsigned long length);

int ProcessPrng(void *buffer, size_t length) {
    return SystemFunction036(buffer, (unsigned long)length);
}
