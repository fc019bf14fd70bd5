/* The system's strings, which on Unix are plain bytes. */

#ifndef CAML_OSDEPS_H
#define CAML_OSDEPS_H

#include "alloc.h"
#include "memory.h"

#define caml_stat_strdup_to_os caml_stat_strdup
#define caml_stat_strdup_of_os caml_stat_strdup
#define caml_stat_strdup_os caml_stat_strdup
#define caml_stat_strdup_noexc_to_os caml_stat_strdup_noexc
#define caml_stat_strdup_noexc_of_os caml_stat_strdup_noexc
#define caml_stat_strconcat_os caml_stat_strconcat
#define caml_copy_string_of_os caml_copy_string

#endif
