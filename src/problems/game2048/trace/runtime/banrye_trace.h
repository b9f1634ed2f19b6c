/* What the probes of a traced C or C++ program call. It includes no header, so that it brings
 * in no name that the program might use for something else. */

#ifdef __cplusplus
extern "C" {
#endif
extern char banrye_on[];
extern int banrye_depth;
void banrye_leave(int *);
int banrye_begin(int site);
int banrye_variable(int id);
void banrye_end(void);
void banrye_number(long long value);
void banrye_other(void);
/* Returns how many elements to record. A negative length is unknown. */
int banrye_open_list(long length, int holds_numbers);
int banrye_open_fields(void);
void banrye_close(void);
int banrye_readable(const void *address);
/* Calls `record`, and gives up on it if it touches memory that is not there. */
void banrye_guarded(void (*record)(const void *), const void *value);
#ifdef __cplusplus
}
#endif

#define BANRYE_ENTER __attribute__((cleanup(banrye_leave))) BanryeInt banrye_frame = banrye_depth++;
#define BANRYE_NUMBER(place) banrye_readable(&place) ? banrye_number(place) : banrye_other()
#define BANRYE_LIST(index, length, holds_numbers, ...)                                  \
    {                                                                                   \
        BanryeInt index, index##_count = banrye_open_list(length, holds_numbers);       \
        for (index = 0; index < index##_count; index++) {                               \
            __VA_ARGS__                                                                 \
        }                                                                               \
        banrye_close();                                                                 \
    }

/* A program may `#define int long long`. */
typedef int BanryeInt;

#ifdef __cplusplus
namespace banrye_trace {

/* Of the overloads that fit, the one with the highest rank is chosen. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <class T> struct Number { enum { is = 0 }; };
template <class T> struct Number<const T> : Number<T> {};
#define BANRYE_IS_NUMBER(T) template <> struct Number<T> { enum { is = 1 }; typedef void Void; };
BANRYE_IS_NUMBER(bool) BANRYE_IS_NUMBER(char) BANRYE_IS_NUMBER(signed char)
BANRYE_IS_NUMBER(unsigned char) BANRYE_IS_NUMBER(short) BANRYE_IS_NUMBER(unsigned short)
BANRYE_IS_NUMBER(int) BANRYE_IS_NUMBER(unsigned) BANRYE_IS_NUMBER(long)
BANRYE_IS_NUMBER(unsigned long) BANRYE_IS_NUMBER(long long) BANRYE_IS_NUMBER(unsigned long long)

/* Calls are qualified, since the program's own `value(const Board &)` would be found as well. */
template <class T> void value(const T &x);

#define BANRYE_FIELD(name)                                                                    \
    template <class T> auto field_##name(const T &x, int) -> decltype(void(sizeof(x.name))) { \
        banrye_trace::value(x.name);                                                          \
    }                                                                                         \
    template <class T> void field_##name(const T &, long) {}
#define BANRYE_USE_FIELD(name) field_##name(x, 0);
#ifndef BANRYE_FIELDS
#define BANRYE_FIELDS(FIELD)
#endif
BANRYE_FIELDS(BANRYE_FIELD)

template <class T> void elements(const T *first, long length) {
    BANRYE_LIST(i, length, Number<T>::is, banrye_trace::value(first[i]);)
}

template <class T> typename Number<T>::Void pick(const T &x, Rank<4>) { banrye_number(x); }

template <class T, unsigned long N> void pick(const T (&x)[N], Rank<3>) { banrye_trace::elements(x, N); }

template <class T> void elements_at(const void *x) { banrye_trace::elements((const T *)x, -1); }

/* One row of a table may be a pointer that was never set. */
template <class T> auto pick(T *const &x, Rank<2>) -> decltype(void(sizeof(T[1]))) {
    banrye_guarded(elements_at<T>, (const void *)x);
}

template <class T> auto pick(const T &x, Rank<1>) -> decltype(void(sizeof(typename T::value_type)), void(x.begin() != x.end())) {
    int count = banrye_open_list(-1, Number<typename T::value_type>::is);
    for (auto at = x.begin(); count > 0 && at != x.end(); ++at, --count) banrye_trace::value(*at);
    banrye_close();
}

template <class T> void pick(const T &x, Rank<0>) {
    if (banrye_open_fields()) {
        BANRYE_FIELDS(BANRYE_USE_FIELD)
    }
    (void)x;
    banrye_close();
}

template <class T> void value(const T &x) { banrye_trace::pick(x, Rank<4>()); }

template <class T> void value_at(const void *x) { banrye_trace::value(*(const T *)x); }

template <class T> void record(const T &x) {
    banrye_guarded(value_at<T>, (const void *)__builtin_addressof(x));
}

} // namespace banrye_trace
#endif
