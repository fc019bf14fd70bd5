/* Letting other threads and collections proceed, and running pending handlers. */

#ifndef CAML_SIGNALS_H
#define CAML_SIGNALS_H

#include <signal.h>

#include "fail.h"

CAML_BEGIN_DECLARATIONS

/* Between these, C must not touch the heap, which may be collected. */
void caml_enter_blocking_section(void);
void caml_enter_blocking_section_no_pending(void);
void caml_leave_blocking_section(void);

int caml_check_pending_actions(void);
value caml_process_pending_actions_exn(void);

Caml_inline void caml_process_pending_actions(void) {
  caml_raise_if_exception(caml_process_pending_actions_exn());
}

Caml_inline caml_result caml_process_pending_actions_res(void) {
  return caml_result_of_encoded(caml_process_pending_actions_exn());
}

void caml_record_signal(int signal);
/* From the numbers of `Sys` to the system's, and back. */
int caml_convert_signal_number(int signal);
int caml_rev_convert_signal_number(int signal);

CAML_END_DECLARATIONS

#endif
