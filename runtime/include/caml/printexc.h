/* Exceptions as text. */

#ifndef CAML_PRINTEXC_H
#define CAML_PRINTEXC_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

/* The caller frees the result. */
char *caml_format_exception(value exception);
CAMLnoret void caml_fatal_uncaught_exception(value exception);

CAML_END_DECLARATIONS

#endif
