/* Releasing the runtime, and calling OCaml from threads that C made. */

#ifndef CAML_THREADS_H
#define CAML_THREADS_H

#include "signals.h"

CAML_BEGIN_DECLARATIONS

#define caml_release_runtime_system caml_enter_blocking_section
#define caml_acquire_runtime_system caml_leave_blocking_section

/* Joins the main domain, with the runtime released. Each returns 1 if it changed anything. */
int caml_c_thread_register(void);
int caml_c_thread_unregister(void);

/* A program with one thread keeps the runtime during its system calls, which would shut out a
   thread that joins meanwhile. So the runtime is told at start-up that one may. */
void caml_expect_c_threads(void);
__attribute__((constructor)) static void caml_announce_c_threads(void) { caml_expect_c_threads(); }

CAML_END_DECLARATIONS

#endif
