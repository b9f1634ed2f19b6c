/* What the probes of a C or C++ program call. It includes no header, so that it brings in no name
 * that the program might use for something else. */

/* A program may `#define int long long` after this. */
typedef int BanryeInt;
typedef long BanryeLong;
typedef unsigned long BanryeCounter;

#ifdef __cplusplus
extern "C" {
#endif
extern volatile BanryeCounter banrye_counters[];
void banrye_fill(void *variable, unsigned long size, long number);

extern char banrye_on[];
extern int banrye_depth;
void banrye_leave(const int *depth);
int banrye_begin(int site);
int banrye_variable(int id);
void banrye_end(void);
/* Set by a program that has <iostream>. It gives -1 while `cin` and `cout` go through stdio. */
extern long (*banrye_stream_position)(int is_output);

void banrye_integer(long long value);
void banrye_unsigned(unsigned long long value);
void banrye_real(double value);
void banrye_bool(int value);
void banrye_char(char value);
void banrye_text(const char *bytes, long length);
void banrye_literal(const char *word);
void banrye_unknown(void);
/* Starts a collection of this kind, and returns how many of its members to record. */
int banrye_open(char kind, long length, int holds_scalars);
void banrye_close(void);
int banrye_readable(const void *address);
/* Calls `record`, and gives up on it if it touches memory that is not there. */
void banrye_guarded(void (*record)(const void *), const void *value);
#ifdef __cplusplus
}
#endif

#define BANRYE_ENTER __attribute__((cleanup(banrye_leave))) BanryeInt banrye_frame = banrye_depth++;
#define BANRYE_LIST(index, kind, length, holds_scalars, ...)                       \
    {                                                                              \
        BanryeInt index, index##_count = banrye_open(kind, length, holds_scalars); \
        for (index = 0; index < index##_count; index++) {                          \
            __VA_ARGS__                                                            \
        }                                                                          \
        banrye_close();                                                            \
    }

#ifndef __cplusplus

typedef unsigned long long BanryeUnsigned;
typedef double BanryeReal;
typedef long double BanryeLongReal;
#define BANRYE_VALUE(value)                                                                           \
    __extension__ _Generic((value), _Bool: banrye_bool, char: banrye_char, float: banrye_real,        \
                           BanryeReal: banrye_real, BanryeLongReal: banrye_real,                      \
                           BanryeCounter: banrye_unsigned, BanryeUnsigned: banrye_unsigned,           \
                           default: banrye_integer)(value)
#define BANRYE_PLACE(place) banrye_readable(&place) ? BANRYE_VALUE(place) : banrye_unknown()

#else

#define BANRYE_VALUE(value) banrye_runtime::record(value)
#define BANRYE_PLACE(place) banrye_runtime::record(place)
#define BANRYE_WATCH_STREAMS                                                            \
    static BanryeLong banrye_position(BanryeInt is_output) {                            \
        if (std::ios::sync_with_stdio(true)) return -1;                                 \
        return is_output ? std::cout.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::out) \
                         : std::cin.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in); \
    }                                                                                   \
    static BanryeInt banrye_watches_streams = (banrye_stream_position = banrye_position, 1);

namespace banrye_runtime {

/* Of the overloads that fit, the one with the highest rank is chosen. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <class T> struct Scalar { enum { is = 0 }; };
template <class T> struct Scalar<const T> : Scalar<T> {};
#define BANRYE_SCALAR(T, function)                       \
    template <> struct Scalar<T> {                       \
        enum { is = 1 };                                 \
        static void record(T x) { banrye_##function(x); } \
    };
BANRYE_SCALAR(bool, bool) BANRYE_SCALAR(char, char) BANRYE_SCALAR(signed char, integer)
BANRYE_SCALAR(unsigned char, integer) BANRYE_SCALAR(short, integer) BANRYE_SCALAR(unsigned short, integer)
BANRYE_SCALAR(int, integer) BANRYE_SCALAR(unsigned, integer) BANRYE_SCALAR(long, integer)
BANRYE_SCALAR(unsigned long, unsigned) BANRYE_SCALAR(long long, integer)
BANRYE_SCALAR(unsigned long long, unsigned) BANRYE_SCALAR(float, real) BANRYE_SCALAR(double, real)
BANRYE_SCALAR(long double, real)

/* Calls are qualified, since the program's own `value(const Board &)` would be found as well. */
template <class T> void value(const T &x);

/* C++ cannot list the members of a class, so each name that any class has is tried. */
#define BANRYE_FIELD(name)                                                                    \
    template <class T> auto field_##name(const T &x, int) -> decltype(void(sizeof(x.name))) { \
        banrye_literal(#name);                                                                \
        banrye_runtime::value(x.name);                                                        \
    }                                                                                         \
    template <class T> void field_##name(const T &, long) {}
#define BANRYE_USE_FIELD(name) field_##name(x, 0);
#ifndef BANRYE_FIELDS
#define BANRYE_FIELDS(FIELD)
#endif
BANRYE_FIELDS(BANRYE_FIELD)

template <class T> void elements(char kind, const T *first, long length) {
    BANRYE_LIST(i, kind, length, Scalar<T>::is, banrye_runtime::value(first[i]);)
}

template <class T> void pointed_at(const void *x) { banrye_runtime::elements('*', static_cast<const T *>(x), -1); }

template <class T> void members(char kind, const T &x) {
    int count = banrye_open(kind, x.size(), Scalar<typename T::value_type>::is);
    for (auto at = x.begin(); count > 0 && at != x.end(); ++at, --count) banrye_runtime::value(*at);
    banrye_close();
}

/* This only lets `get<N>` be parsed. The library's own is found through its argument. */
template <unsigned long N> void get();
template <class T> void parts(const T &, Rank<0> *) {}
template <class T, int N> void parts(const T &x, Rank<N> *) {
    banrye_runtime::parts(x, static_cast<Rank<N - 1> *>(nullptr));
    banrye_runtime::value(get<N - 1>(x));
}

template <class T> auto pick(const T &x, Rank<7>) -> decltype(void(&Scalar<T>::record)) { Scalar<T>::record(x); }

template <class T, unsigned long N> void pick(const T (&x)[N], Rank<7>) { banrye_runtime::elements('[', x, N); }

/* One row of a table may be a pointer that was never set. */
template <class T> auto pick(T *const &x, Rank<6>) -> decltype(void(sizeof(T[1]))) {
    if (x) banrye_guarded(pointed_at<T>, (const void *)x);
    else banrye_literal("nullptr");
}

template <class T> auto pick(const T &x, Rank<5>) -> decltype(banrye_text(x.c_str(), x.size())) {
    banrye_text(x.c_str(), x.size());
}

template <class T> auto pick(const T &x, Rank<4>) -> decltype(void(sizeof(typename T::mapped_type)), void(x.size())) {
    int count = banrye_open('<', x.size(), Scalar<typename T::key_type>::is && Scalar<typename T::mapped_type>::is);
    for (auto at = x.begin(); count > 0 && at != x.end(); ++at, --count) {
        banrye_runtime::value(at->first);
        banrye_runtime::value(at->second);
    }
    banrye_close();
}

template <class T> auto pick(const T &x, Rank<3>) -> decltype(void(sizeof(typename T::key_type)), void(x.size())) {
    banrye_runtime::members('{', x);
}

template <class T>
auto pick(const T &x, Rank<2>) -> decltype(void(sizeof(typename T::value_type)), void(x.size()), void(x.begin() != x.end())) {
    banrye_runtime::members('[', x);
}

template <template <class...> class Tuple, class First, class... Rest>
auto pick(const Tuple<First, Rest...> &x, Rank<1>) -> decltype(void(get<0>(x))) {
    if (banrye_open('(', 1, 0)) banrye_runtime::parts(x, static_cast<Rank<1 + sizeof...(Rest)> *>(nullptr));
    banrye_close();
}

template <class T> void pick(const T &x, Rank<0>) {
    if (banrye_open('@', 1, 0)) {
        BANRYE_FIELDS(BANRYE_USE_FIELD)
    }
    (void)x;
    banrye_close();
}

template <class T> void value(const T &x) { banrye_runtime::pick(x, Rank<7>()); }

template <class T> void value_at(const void *x) { banrye_runtime::value(*static_cast<const T *>(x)); }

template <class T> void record(const T &x) {
    banrye_guarded(value_at<T>, (const void *)&reinterpret_cast<const volatile char &>(x));
}

} // namespace banrye_runtime
#endif
