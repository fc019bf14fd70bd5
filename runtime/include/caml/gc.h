/* Block headers. */

#ifndef CAML_GC_H
#define CAML_GC_H

#include "mlvalues.h"

#define Make_header(words, tag, colour) (((header_t)(words) << 10) + (colour) + (tag_t)(tag))
/* For a block in C's own memory, which the collector neither moves nor scans. */
#define Caml_out_of_heap_header(words, tag) Make_header(words, tag, 3 << 8)

#endif
