/* Older names of the functions in other headers. */

#ifndef CAML_COMPATIBILITY_H
#define CAML_COMPATIBILITY_H

#define caml_strdup caml_stat_strdup
#define caml_strconcat caml_stat_strconcat
#define caml_input_val_from_string caml_input_val_from_bytes

#endif
