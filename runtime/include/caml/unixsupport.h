/* Raising Unix.Unix_error, and the other conventions of the Unix library. */

#ifndef CAML_UNIXSUPPORT_H
#define CAML_UNIXSUPPORT_H

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "memory.h"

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
#define caml_unix_cloexec_default 0

Caml_inline CAMLnoret void caml_uerror(const char *caller, value subject) {
  caml_unix_error(errno, caller, subject);
}

Caml_inline void caml_unix_check_path(value path, const char *caller) {
  if (!caml_string_is_c_safe(path)) caml_unix_error(ENOENT, caller, path);
}

Caml_inline void caml_unix_set_cloexec(int descriptor, const char *caller, value subject) {
  if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) == -1) caml_uerror(caller, subject);
}

Caml_inline void caml_unix_clear_cloexec(int descriptor, const char *caller, value subject) {
  if (fcntl(descriptor, F_SETFD, 0) == -1) caml_uerror(caller, subject);
}

/* A copy of a string array that NULL ends, as `execv` takes it. */
Caml_inline char **caml_unix_cstringvect(value strings, const char *caller) {
  mlsize_t index, count = Wosize_val(strings);
  char **copy;
  for (index = 0; index < count; index++) {
    value string = Field(strings, index);
    if (!caml_string_is_c_safe(string)) caml_unix_error(EINVAL, caller, string);
  }
  copy = (char **)caml_stat_alloc((count + 1) * sizeof(char *));
  for (index = 0; index < count; index++) {
    copy[index] = caml_stat_strdup(String_val(Field(strings, index)));
  }
  copy[count] = NULL;
  return copy;
}

Caml_inline void caml_unix_cstringvect_free(char **strings) {
  char **string;
  for (string = strings; *string != NULL; string++) caml_stat_free(*string);
  caml_stat_free(strings);
}

/* The names before OCaml 5. */
#define uerror caml_uerror
#define unix_error caml_unix_error
#define unix_error_of_code caml_unix_error_of_code
#define code_of_unix_error caml_unix_code_of_unix_error
#define cstringvect caml_unix_cstringvect
#define cstringvect_free caml_unix_cstringvect_free
#define unix_set_cloexec caml_unix_set_cloexec
#define unix_clear_cloexec caml_unix_clear_cloexec
#define unix_cloexec_default caml_unix_cloexec_default
#define unix_cloexec_p caml_unix_cloexec_p

CAML_END_DECLARATIONS

#endif
