/* Calling OCaml from C, and starting it from a C program. */

#ifndef CAML_CALLBACK_H
#define CAML_CALLBACK_H

#include "fail.h"
#include "memory.h"

CAML_BEGIN_DECLARATIONS

/* These return an exception encoded: see Is_exception_result. */
value caml_callback_exn(value function, value a);
value caml_callback2_exn(value function, value a, value b);
value caml_callback3_exn(value function, value a, value b, value c);
value caml_callbackN_exn(value function, int count, value arguments[]);

Caml_inline value caml_callback(value function, value a) {
  return caml_raise_if_exception(caml_callback_exn(function, a));
}

Caml_inline caml_result caml_callback_res(value function, value a) {
  return caml_result_of_encoded(caml_callback_exn(function, a));
}

Caml_inline value caml_callback2(value function, value a, value b) {
  return caml_raise_if_exception(caml_callback2_exn(function, a, b));
}

Caml_inline caml_result caml_callback2_res(value function, value a, value b) {
  return caml_result_of_encoded(caml_callback2_exn(function, a, b));
}

Caml_inline value caml_callback3(value function, value a, value b, value c) {
  return caml_raise_if_exception(caml_callback3_exn(function, a, b, c));
}

Caml_inline caml_result caml_callback3_res(value function, value a, value b, value c) {
  return caml_result_of_encoded(caml_callback3_exn(function, a, b, c));
}

Caml_inline value caml_callbackN(value function, int count, value arguments[]) {
  return caml_raise_if_exception(caml_callbackN_exn(function, count, arguments));
}

Caml_inline caml_result caml_callbackN_res(value function, int count, value arguments[]) {
  return caml_result_of_encoded(caml_callbackN_exn(function, count, arguments));
}

/* What `Callback.register` gave this name to, or NULL. */
const value *caml_named_value(const char *name);

void caml_main(char_os **argv);
void caml_startup(char_os **argv);
value caml_startup_exn(char_os **argv);
void caml_shutdown(void);

#define caml_startup_pooled caml_startup
#define caml_startup_pooled_exn caml_startup_exn

CAML_END_DECLARATIONS

#endif
