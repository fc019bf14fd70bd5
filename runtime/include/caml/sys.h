/* System errors, and leaving the program. */

#ifndef CAML_SYS_H
#define CAML_SYS_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

#define NO_ARG Val_int(0)

/* Raises Sys_error for `errno`, about a file name or NO_ARG. */
CAMLnoret void caml_sys_error(value subject);
CAMLnoret void caml_do_exit(int status);

CAML_END_DECLARATIONS

#endif
