/* Atomic words, for fields that other domains may use. */

#ifndef CAML_ATOMIC_H
#define CAML_ATOMIC_H

#include "config.h"

#ifdef __cplusplus
extern "C++" {
#include <atomic>
typedef std::atomic<intnat> atomic_intnat;
typedef std::atomic<uintnat> atomic_uintnat;
}
#else
#include <stdatomic.h>
typedef _Atomic intnat atomic_intnat;
typedef _Atomic uintnat atomic_uintnat;

#define atomic_load_acquire(place) atomic_load_explicit(place, memory_order_acquire)
#define atomic_load_relaxed(place) atomic_load_explicit(place, memory_order_relaxed)
#define atomic_store_release(place, word) atomic_store_explicit(place, word, memory_order_release)
#define atomic_store_relaxed(place, word) atomic_store_explicit(place, word, memory_order_relaxed)
#endif

#endif
