/* Custom blocks: C data with its own finaliser, comparison, hash and serialisation. */

#ifndef CAML_CUSTOM_H
#define CAML_CUSTOM_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

struct custom_fixed_length {
  intnat bsize_32;
  intnat bsize_64;
};

struct custom_operations {
  const char *identifier;
  void (*finalize)(value v);
  int (*compare)(value left, value right);
  intnat (*hash)(value v);
  void (*serialize)(value v, uintnat *bsize_32, uintnat *bsize_64);
  uintnat (*deserialize)(void *data);
  int (*compare_ext)(value left, value right);
  const struct custom_fixed_length *fixed_length;
};

#define custom_finalize_default NULL
#define custom_compare_default NULL
#define custom_hash_default NULL
#define custom_serialize_default NULL
#define custom_deserialize_default NULL
#define custom_compare_ext_default NULL
#define custom_fixed_length_default NULL

#define Custom_ops_val(v) (*(const struct custom_operations **)(v))

/* The block holds `used` of some resource, of which dead blocks should hold no more than `most`. */
value caml_alloc_custom(const struct custom_operations *, uintnat size,
                        mlsize_t used, mlsize_t most);
/* The block owns that many bytes outside the heap. */
value caml_alloc_custom_mem(const struct custom_operations *, uintnat size, mlsize_t bytes);
/* Needed before `Marshal` can read such blocks. */
void caml_register_custom_operations(const struct custom_operations *);

/* A comparison that meets a NaN sets this to 1. */
unsigned char *caml_compare_unordered_address(void);
#define caml_compare_unordered (*caml_compare_unordered_address())

CAML_END_DECLARATIONS

#endif
