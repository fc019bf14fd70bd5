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

CAML_END_DECLARATIONS

#endif
