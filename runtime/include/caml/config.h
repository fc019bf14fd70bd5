/* The machine, and the integer types that match its word. */

#ifndef CAML_CONFIG_H
#define CAML_CONFIG_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define ARCH_SIXTYFOUR 1
#define ARCH_FLOAT_ENDIANNESS 0x01234567
#define SIZEOF_INT 4
#define SIZEOF_LONG 8
#define SIZEOF_PTR 8
#define SIZEOF_SHORT 2
#define SIZEOF_LONGLONG 8
#define FLAT_FLOAT_ARRAY 1
#define HAS_STDINT_H 1
#define HAS_UNISTD 1
#define HAS_SOCKETS 1
#define HAS_SOCKLEN_T 1
#define HAS_IPV6 1
#define POSIX_SIGNALS 1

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

#define Max_young_wosize 256
#define Page_size 4096

#endif
