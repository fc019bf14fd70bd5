/* Backtraces of exceptions. */

#ifndef CAML_BACKTRACE_H
#define CAML_BACKTRACE_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

void caml_record_backtraces(int enabled);
void caml_print_exception_backtrace(void);

CAML_END_DECLARATIONS

#endif
