#include <visviva/error.hpp>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || __FINITE_MATH_ONLY__ || defined(_M_FP_FAST)
#error "The parent project's fast math has reached the library"
#endif
