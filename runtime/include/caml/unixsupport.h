/* Raising Unix.Unix_error, and the other conventions of the Unix library. */

#ifndef CAML_UNIXSUPPORT_H
#define CAML_UNIXSUPPORT_H

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

/* An error's subject is a string, or this. */
#define Nothing ((value)0)
#define UNIX_BUFFER_SIZE 65536
#define DIR_Val(v) (*(DIR **)(v))

value caml_unix_error_of_code(int code);
int caml_unix_code_of_unix_error(value error);
CAMLnoret void caml_unix_error(int code, const char *caller, value subject);
/* Whether an optional `cloexec` argument is `Some true`. */
int caml_unix_cloexec_p(value cloexec);

Caml_inline CAMLnoret void caml_uerror(const char *caller, value subject) {
  caml_unix_error(errno, caller, subject);
}

Caml_inline void caml_unix_check_path(value path, const char *caller) {
  if (!caml_string_is_c_safe(path)) caml_unix_error(ENOENT, caller, path);
}

/* The names before OCaml 5. */
#define uerror caml_uerror
#define unix_error caml_unix_error
#define unix_error_of_code caml_unix_error_of_code
#define code_of_unix_error caml_unix_code_of_unix_error
#define unix_cloexec_p caml_unix_cloexec_p

CAML_END_DECLARATIONS

#endif
