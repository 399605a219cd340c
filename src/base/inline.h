// Inlining that the compiler may not decline, so that a kernel's body takes on the instruction set of its caller.
#ifndef WLK_BASE_INLINE_H
#define WLK_BASE_INLINE_H

#if defined(__GNUC__)
#define WLK_ALWAYS_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define WLK_ALWAYS_INLINE static __forceinline
#else
#define WLK_ALWAYS_INLINE static inline
#endif

#endif
