/* Roots, the write barrier, and memory outside the heap. */

#ifndef CAML_MEMORY_H
#define CAML_MEMORY_H

#include <string.h>

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

/* Stores */

void caml_modify(volatile value *field, value v);
void caml_initialize(volatile value *field, value v);

#define Store_field(block, index, v) \
  do { \
    mlsize_t caml__index = (index); \
    value caml__value = (v); \
    caml_modify(&Field(block, caml__index), caml__value); \
  } while (0)

/* A block in the major heap, whose fields `caml_initialize` must fill. */
value caml_alloc_shr(mlsize_t words, tag_t tag);
value caml_check_urgent_gc(value kept);
void caml_adjust_gc_speed(mlsize_t used, mlsize_t most);
void caml_alloc_dependent_memory(mlsize_t bytes);
void caml_free_dependent_memory(mlsize_t bytes);

/* Memory outside the heap. The forms without `_noexc` raise Out_of_memory. */

typedef void *caml_stat_block;
typedef char *caml_stat_string;

CAMLnoret void caml_raise_out_of_memory(void);

Caml_inline void *caml_stat_checked(void *block, asize_t bytes) {
  if (block == NULL && bytes != 0) caml_raise_out_of_memory();
  return block;
}

Caml_inline void *caml_stat_alloc_noexc(asize_t bytes) { return malloc(bytes); }
Caml_inline void *caml_stat_calloc_noexc(asize_t n, asize_t each) { return calloc(n, each); }
Caml_inline void *caml_stat_resize_noexc(void *old, asize_t bytes) { return realloc(old, bytes); }
Caml_inline void caml_stat_free(void *block) { free(block); }

Caml_inline void *caml_stat_alloc(asize_t bytes) { return caml_stat_checked(malloc(bytes), bytes); }

Caml_inline void *caml_stat_resize(void *old, asize_t bytes) {
  return caml_stat_checked(realloc(old, bytes), bytes);
}

Caml_inline char *caml_stat_strdup_noexc(const char *text) {
  char *copy = (char *)malloc(strlen(text) + 1);
  return copy == NULL ? NULL : strcpy(copy, text);
}

Caml_inline char *caml_stat_strdup(const char *text) {
  return (char *)caml_stat_checked(caml_stat_strdup_noexc(text), 1);
}

Caml_inline char *caml_stat_strconcat(int count, ...) {
  char *whole = caml_stat_strdup("");
  va_list parts;
  va_start(parts, count);
  while (count-- > 0) {
    const char *part = va_arg(parts, const char *);
    whole = strcat((char *)caml_stat_resize(whole, strlen(whole) + strlen(part) + 1), part);
  }
  va_end(parts);
  return whole;
}

/* Global roots */

void caml_register_global_root(value *root);
void caml_remove_global_root(value *root);
void caml_register_generational_global_root(value *root);
void caml_remove_generational_global_root(value *root);
void caml_modify_generational_global_root(value *root, value v);

/* Local roots: each function links blocks of them into a list, and unlinks them as it returns. */

struct caml__roots_block {
  struct caml__roots_block *next;
  intnat ntables;
  intnat nitems;
  value *tables[5];
};

struct caml__roots_block **caml_local_roots_address(void);

#define CAML_LOCAL_ROOTS (*caml_local_roots_address())

#define CAMLparam0() \
  struct caml__roots_block **caml__head CAMLunused = caml_local_roots_address(); \
  struct caml__roots_block *caml__frame CAMLunused = *caml__head

/* All declarations, for C89's sake. */
#define CAML__LINK(name, tables, items, a, b, c, d, e) \
  struct caml__roots_block caml__roots_##name = {*caml__head, tables, items, {a, b, c, d, e}}; \
  int caml__linked_##name CAMLunused = (*caml__head = &caml__roots_##name, 0)

#define CAMLxparam1(a) CAML__LINK(a, 1, 1, &a, 0, 0, 0, 0)
#define CAMLxparam2(a, b) CAML__LINK(a, 2, 1, &a, &b, 0, 0, 0)
#define CAMLxparam3(a, b, c) CAML__LINK(a, 3, 1, &a, &b, &c, 0, 0)
#define CAMLxparam4(a, b, c, d) CAML__LINK(a, 4, 1, &a, &b, &c, &d, 0)
#define CAMLxparam5(a, b, c, d, e) CAML__LINK(a, 5, 1, &a, &b, &c, &d, &e)
#define CAMLxparamN(array, count) CAML__LINK(array, 1, (intnat)(count), array, 0, 0, 0, 0)

#define CAMLparam1(a) CAMLparam0(); CAMLxparam1(a)
#define CAMLparam2(a, b) CAMLparam0(); CAMLxparam2(a, b)
#define CAMLparam3(a, b, c) CAMLparam0(); CAMLxparam3(a, b, c)
#define CAMLparam4(a, b, c, d) CAMLparam0(); CAMLxparam4(a, b, c, d)
#define CAMLparam5(a, b, c, d, e) CAMLparam0(); CAMLxparam5(a, b, c, d, e)
#define CAMLparamN(array, count) CAMLparam0(); CAMLxparamN(array, count)

#define CAMLlocal1(a) value a = Val_unit; CAMLxparam1(a)
#define CAMLlocal2(a, b) value a = Val_unit, b = Val_unit; CAMLxparam2(a, b)
#define CAMLlocal3(a, b, c) value a = Val_unit, b = Val_unit, c = Val_unit; CAMLxparam3(a, b, c)
#define CAMLlocal4(a, b, c, d) \
  value a = Val_unit, b = Val_unit, c = Val_unit, d = Val_unit; \
  CAMLxparam4(a, b, c, d)
#define CAMLlocal5(a, b, c, d, e) \
  value a = Val_unit, b = Val_unit, c = Val_unit, d = Val_unit, e = Val_unit; \
  CAMLxparam5(a, b, c, d, e)

Caml_inline int caml__clear(value *array, mlsize_t count) {
  while (count > 0) array[--count] = Val_unit;
  return 0;
}

#define CAMLlocalN(array, count) \
  value array[count]; \
  int caml__cleared_##array CAMLunused = caml__clear(array, count); \
  CAMLxparamN(array, count)

#define CAMLlocalresult(result) \
  caml_result result = Result_unit; \
  CAML__LINK(result, 1, 1, &result.data, 0, 0, 0, 0)

#define CAMLdrop (*caml__head = caml__frame)
#define CAMLreturn0 do { CAMLdrop; return; } while (0)
#define CAMLreturnT(type, result) \
  do { \
    type caml__result = (result); \
    CAMLdrop; \
    return caml__result; \
  } while (0)
#define CAMLreturn(result) CAMLreturnT(value, result)
#define CAMLnoreturn ((void)caml__frame)

/* The older, bracketing form. */
#define Begin_root(a) Begin_roots1(a)
#define Begin_roots1(a) { CAMLparam1(a);
#define Begin_roots2(a, b) { CAMLparam2(a, b);
#define Begin_roots3(a, b, c) { CAMLparam3(a, b, c);
#define Begin_roots4(a, b, c, d) { CAMLparam4(a, b, c, d);
#define Begin_roots5(a, b, c, d, e) { CAMLparam5(a, b, c, d, e);
#define Begin_roots_block(array, count) { CAMLparamN(array, count);
#define End_roots() CAMLdrop; }

CAML_END_DECLARATIONS

#endif
