/* Annotations and small helpers that the other headers share. */

#ifndef CAML_MISC_H
#define CAML_MISC_H

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "camlatomic.h"

#ifdef __cplusplus
#define CAML_BEGIN_DECLARATIONS extern "C" {
#define CAML_END_DECLARATIONS }
#else
#define CAML_BEGIN_DECLARATIONS
#define CAML_END_DECLARATIONS
#endif

#define CAMLprim
#define CAMLDLLIMPORT
#define CAMLexport
#define CAMLextern extern
#define CAMLweakdef __attribute__((weak))
#define CAMLnoret __attribute__((noreturn))
#define CAMLnoreturn_start
#define CAMLnoreturn_end __attribute__((noreturn))
#define Noreturn __attribute__((noreturn))
#define CAMLunused __attribute__((unused))
#define CAMLunused_start __attribute__((unused))
#define CAMLunused_end
#define CAMLalign(bytes) __attribute__((aligned(bytes)))
#define CAMLthread_local __thread
#define CAML_STRINGIFY(text) #text
#define CAMLno_asan
#define CAMLno_tsan
#define Caml_inline static inline
#define Caml_noinline __attribute__((noinline))
#define CAMLlikely(test) __builtin_expect(!!(test), 1)
#define CAMLunlikely(test) __builtin_expect(!!(test), 0)
#define CAMLunreachable() abort()

#ifdef DEBUG
#define CAMLassert(test) ((test) ? (void)0 : caml_fatal_error("assertion failed: %s", #test))
#else
#define CAMLassert(test) ((void)0)
#endif

typedef size_t asize_t;
typedef char char_os;

/* On Windows these would take wide strings. */
#define access_os access
#define chdir_os chdir
#define chmod_os chmod
#define execv_os execv
#define execve_os execve
#define execvp_os execvp
#define execvpe_os execvpe
#define fopen_os fopen
#define getcwd_os getcwd
#define mkdir_os mkdir
#define open_os open
#define putenv_os putenv
#define rename_os rename
#define rmdir_os rmdir
#define sscanf_os sscanf
#define stat_os stat
#define strcmp_os strcmp
#define strcpy_os strcpy
#define strlen_os strlen
#define system_os system
#define unlink_os unlink

Caml_inline CAMLnoret __attribute__((format(printf, 1, 2)))
void caml_fatal_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("Fatal error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  abort();
}

#define caml_uadd_overflow(a, b, sum) __builtin_add_overflow(a, b, sum)
#define caml_usub_overflow(a, b, difference) __builtin_sub_overflow(a, b, difference)
#define caml_umul_overflow(a, b, product) __builtin_mul_overflow(a, b, product)

#endif
