/* The integer types that match the machine's word. */

#ifndef CAML_CONFIG_H
#define CAML_CONFIG_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "compatibility.h"
#include "m.h"
#include "s.h"

typedef long intnat;
typedef unsigned long uintnat;

#define ARCH_INTNAT_PRINTF_FORMAT "l"
#define ARCH_INT32_PRINTF_FORMAT ""
#define ARCH_INT64_PRINTF_FORMAT "l"
#define ARCH_SIZET_PRINTF_FORMAT "z"
#define ARCH_INT32_TYPE int
#define ARCH_UINT32_TYPE unsigned int
#define ARCH_INT64_TYPE long
#define ARCH_UINT64_TYPE unsigned long

#define INT64_LITERAL(digits) digits##L
#define CAML_INTNAT_MIN INTPTR_MIN
#define CAML_INTNAT_MAX INTPTR_MAX
#define CAML_UINTNAT_MAX UINTPTR_MAX

#define IO_BUFFER_SIZE 65536
#define Cache_line_bsize 64
#define Page_log 12
#define Max_young_wosize 256
#define Page_size 4096

#endif
